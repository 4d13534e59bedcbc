// What links cost the desk: in delay, at rest, and for each of many sessions. Linux only: it reads /proc.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { pretendSession } from '../rig/events.ts';
import { createHome } from '../rig/home.ts';
import { linkHomes, linkState } from '../rig/link.ts';
import { panelOf } from '../rig/panel.ts';
import { pretendHost, sampleView } from '../rig/pretend-host.ts';
import { until } from '../rig/until.ts';
import { median, report } from './report.ts';
import { cpuMeter } from './usage.ts';

const ROUNDS = 15;
const ADDED_MS = 50;
const IDLE_LINKS = 20;
/** V8 tidies its heap in the first seconds of quiet. */
const SETTLE_MS = 30_000;
const IDLE_MS = 60_000;
const SESSIONS_PER_LINK = 40;
/** In each round every session changes once, and one in twenty begins to wait. */
const BUSY = { rounds: 4, roundMs: 5000, ticks: 200 };

const range = (length) => Array.from({ length }, (_each, index) => index);

async function withHome(work) {
  const home = createHome();
  try {
    return await work(home);
  } finally {
    await home.dispose();
  }
}

async function addedDelay(desk, box) {
  box.configure();
  await linkHomes(desk, { box });
  const panel = await panelOf(desk);
  const sides = [desk, box].map((home) => ({ session: pretendSession(home), alerts: [], answers: [] }));
  const alertsOf = ({ id }) => desk.log().filter(({ event, session }) => event === 'alert' && session?.endsWith(id));
  for (const round of range(ROUNDS)) {
    for (const { session, alerts, answers } of sides) {
      const [command, before, askedAt] = [`git push origin round-${round}`, alertsOf(session).length, Date.now()];
      const hook = session.holdPermission('Bash', { command });
      const printed = once(hook.stdout, 'data').then(Date.now);
      const prompt = await panel.prompt((each) => each.session.endsWith(session.id));
      alerts.push((await until(() => alertsOf(session)[before])).at - askedAt);
      const answeredAt = Date.now();
      await panel.answer(prompt, { type: 'allow', scope: 'once' });
      answers.push((await printed) - answeredAt);
      await hook;
      await panel.until(({ prompts }) => prompts.length === 0);
    }
  }
  for (const [what, key] of Object.entries({ 'an alert': 'alerts', 'an answer': 'answers' })) {
    const [local, linked] = sides.map((side) => median(side[key]));
    const detail = `median ${linked} ms over a link, ${local} ms without`;
    report(`What a link adds to ${what}, of ${ADDED_MS} ms`, (linked - local) / ADDED_MS, 1, detail);
  }
}

/** Links to hosts in this process, through named pipes, since as many daemons would not fit in memory. */
async function linkToPretenders(desk, count, sessions) {
  const links = {};
  const hosts = range(count).map((index) => {
    const files = ['up', 'down'].map((way) => join(desk.root, `${way}-${index}`));
    execFileSync('mkfifo', files);
    const [output, input] = files.map((file, way) => {
      const fd = openSync(file, constants.O_RDWR | constants.O_NONBLOCK);
      return new Socket({ fd, readable: way === 1, writable: way === 0 });
    });
    desk.onDispose(() => [input, output].map((each) => each.destroy()));
    links[`box${index}`] = { command: ['/bin/sh', '-c', 'cat "$0" & exec cat > "$1"', ...files] };
    const views = range(sessions).map((each) => sampleView(`session-${each}`));
    return pretendHost({ input, output }, views);
  });
  desk.configure({ links });
  await desk.nudge(['daemon', 'start']);
  for (const name of Object.keys(links)) await until(() => linkState(desk, name) === 'up');
  return hosts;
}

async function idleLinks(desk) {
  await linkToPretenders(desk, IDLE_LINKS, 3);
  await delay(SETTLE_MS);
  const spentMs = cpuMeter(desk.daemonPid());
  await delay(IDLE_MS);
  const cpuMs = spentMs();
  const detail = `${cpuMs.toFixed(0)} ms a minute`;
  report(`Daemon with ${IDLE_LINKS} idle links, of 0.1% of a core`, cpuMs / IDLE_MS / 0.001, 1, detail);
}

async function cpuMsPerSession(desk, links) {
  const hosts = await linkToPretenders(desk, links, SESSIONS_PER_LINK);
  const sessions = range(SESSIONS_PER_LINK).flatMap((index) => hosts.map((host) => ({ host, index })));
  const spentMs = cpuMeter(desk.daemonPid());
  for (const round of range(BUSY.rounds)) {
    for (const tick of range(BUSY.ticks)) {
      for (const { host, index } of sessions.filter((_each, place) => place % BUSY.ticks === tick)) {
        const waitAt = index % 20 === round ? Date.now() : undefined;
        host.tell(sampleView(`session-${index}`, waitAt, { tool: `Tool${round}` }));
      }
      await delay(BUSY.roundMs / BUSY.ticks);
    }
  }
  await delay(1000);
  return spentMs() / sessions.length;
}

export async function linkCost() {
  await withHome((box) => withHome((desk) => addedDelay(desk, box)));
  const few = await withHome((desk) => cpuMsPerSession(desk, 5));
  const many = await withHome((desk) => cpuMsPerSession(desk, 50));
  const detail = `${many.toFixed(1)} ms of CPU against ${few.toFixed(1)} ms`;
  report('A session of 2,000 on 50 links, to one of 200 on 5', many / few, 1, detail);
  await withHome(idleLinks);
}
