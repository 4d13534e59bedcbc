// What 10,000 stale nudge files cost a live reminder, and the daemon afterwards. Linux only: it reads /proc.
import { once } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { readSession } from '../../src/store/store.ts';
import { listFolder, makeFolder } from '../../src/system/files.ts';
import { staleNudge } from '../e2e/daemon/listen.ts';
import { pretendSession } from '../rig/events.ts';
import { createHome } from '../rig/home.ts';
import { report, reportDelays } from './report.ts';
import { cpuMeter, memoryOf } from './usage.ts';

const FILES = 10_000;
/** The daemon keeps this many stale nudges on its list, and goes on reviewing them. */
const KEPT = 10;
const THRESHOLD_MS = 1000;
const GIVE_UP_MS = 900_000;
const SETTLE_MS = 30_000;
/** V8 collects about once in this time, which costs as much as a minute of idling. */
const WINDOW_MS = 120_000;

export async function staleFiles() {
  const [home, unburdened] = [createHome(), createHome()];
  const marks = join(home.root, 'marks');
  makeFolder(marks);
  const watcher = watch(marks);
  const idleNode = home.exec(process.execPath, ['-e', 'process.stdin.resume()']);
  try {
    home.configure({ schedule: [`${THRESHOLD_MS}ms`], speech: { command: ['/bin/sh', '-c', ': > "$0/$$"', marks] } });
    for (let count = 0; count < FILES; count++) staleNudge(home, `job-${count}`);
    const session = pretendSession(home);
    const [lateness, startedAt] = [[], Date.now()];
    // The first hook starts the daemon. Reminders then fall due one after another until the last file is retired.
    while (listFolder(home.paths.nudges).length > 0) {
      if (Date.now() - startedAt > GIVE_UP_MS) throw new Error('The stale files are still there.');
      const spoken = once(watcher, 'change', { signal: AbortSignal.timeout(GIVE_UP_MS) }).then(() => Date.now());
      await session.stop('Want me to commit this?');
      const { since } = readSession(home.paths, session.id).waits[0].reminders;
      lateness.push((await spoken) - since - THRESHOLD_MS);
      await session.prompt('Yes');
    }
    const retired = `retired in ${((Date.now() - startedAt) / 1000).toFixed(0)} s`;
    reportDelays(`Deadline to voice as the daemon starts on ${FILES} stale files`, lateness.slice(0, 1), 1000);
    reportDelays('Deadline to voice while it retires them', lateness.slice(1), 1000);

    for (let count = 0; count < KEPT; count++) staleNudge(unburdened, `job-${count}`);
    await pretendSession(unburdened).prompt('Tidy up');
    await delay(SETTLE_MS);
    const meters = [home, unburdened].map((each) => cpuMeter(each.daemonPid()));
    await delay(WINDOW_MS);
    const [cpuMs, idleMs] = meters.map((spentMs) => spentMs());
    const detail = `${cpuMs.toFixed(0)} ms against ${idleMs.toFixed(0)} ms, ${retired}`;
    report(`CPU after them, to a daemon that had ${KEPT}`, cpuMs / idleMs, 2, detail);
    const [daemon, bare] = [home.daemonPid(), idleNode.pid].map((pid) => memoryOf(pid).resident);
    report(
      'Memory after them, to an idle Node',
      daemon / bare,
      2,
      `${daemon.toFixed(0)} MB against ${bare.toFixed(0)} MB`,
    );
  } finally {
    idleNode.kill();
    watcher.close();
    for (const each of [home, unburdened]) await each.dispose();
  }
}
