// The soak of links: one desk and many remote machines, with faults on both sides. docs/testing.md has the method.
import { writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { readLog } from '../../../src/store/log.ts';
import { poll } from '../../../src/system/poll.ts';
import { createHome } from '../../rig/home.ts';
import { linkState, serveCommand } from '../../rig/link.ts';
import { startDesktop } from '../desktop.ts';
import { createRandom } from '../random.ts';
import { createVoice, WITNESS_MS } from '../voice.ts';
import { checkLinks } from './check.ts';
import { deskFaults, linkFaults, thawAll } from './faults.ts';
import { PATIENCE_MS, playWait, REMIND_MS } from './waits.ts';

const text = (value) => ({ type: 'string', default: value });
const { values: options } = parseArgs({
  options: { links: text('10'), seconds: text('300'), seed: text('1'), dump: text('') },
});
if (!(Number(options.links) >= 1 && Number(options.seconds) >= 1)) {
  console.error('--links and --seconds take a number.');
  process.exit(2);
}

const SESSIONS_EACH = 2;
const startedAt = Date.now();
const run = { waits: [], blows: [] };
const counts = new Map();
const tally = (what) => counts.set(what, (counts.get(what) ?? 0) + 1);

function createMachine(name, links = {}) {
  const home = createHome();
  const voice = createVoice(home);
  // The person is elsewhere whenever the display can tell, so that hooks are held.
  const person = { presence: { idleAfter: '1ms' }, quiet: { calls: false } };
  home.configure({ speech: voice.speech, schedule: [`${REMIND_MS}ms`], ...person, links });
  return { name, home, voice };
}

const remotes = Array.from({ length: Number(options.links) }, (_each, index) => createMachine(`box${index}`));
const links = Object.fromEntries(remotes.map(({ name, home }) => [name, { command: serveCommand(home) }]));
const machines = [createMachine('desk', links), ...remotes];
const desk = machines[0].home;
const desktop = await startDesktop(desk);
const startDesk = () => desk.nudge(['daemon', 'start'], { env: desktop.env });

const allLines = () => machines.flatMap(({ name, voice }) => voice.lines().map((line) => ({ ...line, by: name })));
const hasSpoken = (word) => allLines().some(({ text, isWhole }) => isWhole && text.toLowerCase().includes(word));

async function allUp() {
  const down = () => remotes.map(({ name }) => name).filter((name) => linkState(desk, name) !== 'up');
  if (!(await poll(() => down().length === 0, PATIENCE_MS))) throw new Error(`These links stay down: ${down()}`);
}

async function soak() {
  await startDesk();
  await allUp();
  const endAt = Date.now() + 1000 * Number(options.seconds);
  async function strike(on, faultsWith, longestCalmMs) {
    const random = createRandom(options.seed, `faults of ${on}`);
    const faults = Object.entries(faultsWith(random));
    for (;;) {
      await delay(Math.min(random.between(0, longestCalmMs), Math.max(0, endAt - Date.now())));
      if (Date.now() >= endAt) return;
      const [what, fault] = random.pick(faults);
      run.blows.push({ on, what, at: Date.now() });
      tally(what);
      await fault();
    }
  }
  async function work(remote, index) {
    const random = createRandom(options.seed, `${remote.name} ${index}`);
    while (Date.now() < endAt) await playWait({ desk, run, tally, hasSpoken }, remote, random);
  }
  await Promise.all([
    strike('desk', (random) => deskFaults(desk, startDesk, random), 60_000),
    ...remotes.map(({ name, home }) => strike(name, (random) => linkFaults(home, desk, random), 30_000)),
    ...remotes.flatMap((remote) => Array.from({ length: SESSIONS_EACH }, (_each, index) => work(remote, index))),
  ]);
  await allUp();
  await delay(2 * WITNESS_MS);
}

function judge() {
  const lines = allLines();
  const log = machines.flatMap(({ name, home }) => readLog(home.paths).map((entry) => ({ ...entry, by: name })));
  const { faults, fates } = checkLinks({ ...run, lines });
  console.table(Object.fromEntries([...counts].sort()));
  console.table(fates);
  console.log(
    `Seed ${options.seed}: ${run.waits.length} waits on ${remotes.length} links, ${run.blows.length} faults.`,
  );
  for (const kind of ['lost', 'false', 'twice', 'misdirected']) {
    const own = faults.filter((fault) => fault.kind === kind);
    console.log(`${own.length > 0 ? 'FAIL' : 'ok  '}  ${kind}: ${own.length}`);
    for (const { session, detail } of own.slice(0, 10)) console.log(`        ${session}: ${detail.slice(0, 200)}`);
  }
  const failures = new Set(log.map(({ outcome }) => outcome).filter((outcome) => outcome.startsWith('daemon: ')));
  for (const kind of ['answers', 'replies'])
    if (!counts.has(`${kind} delivered`)) failures.add(`no ${kind} were delivered`);
  if (!fates['heard at the desk']) failures.add('nothing was heard at the desk');
  for (const failure of failures) console.log(`FAIL  ${failure}`);
  if (faults.length + failures.size > 0) process.exitCode = 1;
  if (options.dump) writeFileSync(options.dump, JSON.stringify({ ...run, faults, lines, log }));
}

const stopped = new Promise((_resolve, reject) => {
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => reject(new Error(`Stopped by ${signal}.`)));
});
try {
  await Promise.race([soak(), stopped]);
  judge();
} catch (error) {
  console.error(error);
  process.exitCode = 1;
}
thawAll();
for (const { home } of machines) await home.dispose();
console.log(`${process.exitCode ? 'Failed' : 'Passed'} in ${Math.round((Date.now() - startedAt) / 1000)} s.`);
process.exit();
