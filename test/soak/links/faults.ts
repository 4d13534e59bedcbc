// What goes wrong with a link, at either end or between them.
import { rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { cutFile, pidFile } from '../../rig/link.ts';
import { processes, signal } from '../processes.ts';

const frozen = new Set();

/** A frozen process would outlive a run that is stopped. */
export function thawAll() {
  for (const pid of frozen) signal(pid, 'SIGCONT');
}

async function freeze(pid, ms) {
  if (!pid) return;
  frozen.add(pid);
  signal(pid, 'SIGSTOP');
  await delay(ms);
  signal(pid, 'SIGCONT');
  frozen.delete(pid);
}

const end = (pid, how) => pid && signal(pid, how);

/** Undefined between two runs of `nudge link serve`, when the pid on file may be anyone's. */
function relayOf(home, desk) {
  const [relay] = processes((pid) => pid === Number(readOr(pidFile(home))));
  return relay && relay.parent === desk.daemonPid() ? relay.pid : undefined;
}

export const linkFaults = (home, desk, random) => ({
  flap: () => end(relayOf(home, desk), 'SIGKILL'),
  async cut() {
    writeWithFolders(cutFile(home), '');
    end(relayOf(home, desk), 'SIGKILL');
    await delay(random.between(1000, 12_000));
    rmSync(cutFile(home));
  },
  'link frozen': () => freeze(relayOf(home, desk), random.between(1000, 25_000)),
  'remote frozen': () => freeze(home.daemonPid(), random.between(1000, 10_000)),
  'remote restarted': () => end(home.daemonPid(), random.pick(['SIGTERM', 'SIGKILL'])),
});

export const deskFaults = (desk, start, random) => ({
  'desk frozen': () => freeze(desk.daemonPid(), random.between(1000, 25_000)),
  async 'desk restarted'() {
    end(desk.daemonPid(), random.pick(['SIGTERM', 'SIGKILL']));
    do await delay(random.between(200, 8000));
    while (desk.daemonPid());
    await start();
  },
});
