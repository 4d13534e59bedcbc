// What one daemon holds at each rest of a long stretch, and whether any of it grows.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { report } from '../bench/report.ts';
import { memoryOf } from '../bench/usage.ts';
import { processes } from './processes.ts';

/** The log is two files of 512 KiB, and the entry that takes each past that. */
const MOST_LOG_KB = 1040;

export async function idleNodeMb() {
  const node = spawn(process.execPath, ['-e', 'console.log(); setInterval(() => {}, 1000)'], { env: {} });
  await once(node.stdout, 'data');
  await delay(1000);
  const { resident } = memoryOf(node.pid);
  node.kill();
  return resident;
}

function sizesIn(folder) {
  return readdirSync(folder, { recursive: true }).flatMap((name) => {
    const stats = statSync(`${folder}/${name}`, { throwIfNoEntry: false });
    return stats?.isFile() ? [{ name, kb: stats.size / 1024 }] : [];
  });
}

/** The least of several looks, since a probe or a sweep may be under way at any one. */
export async function sample(home, events) {
  const pid = home.daemonPid();
  const looks = [];
  for (let count = 0; count < 10; count++) {
    await delay(300);
    const files = sizesIn(home.paths.state);
    const sum = (pattern) => files.reduce((all, { name, kb }) => all + (pattern.test(name) ? kb : 0), 0);
    looks.push({
      'memory MB': memoryOf(pid).resident,
      'open files': readdirSync(`/proc/${pid}/fd`).length,
      children: processes().filter(({ parent }) => parent === pid).length,
      'log KB': sum(/^decisions/),
      'other state KB': sum(/^(?!decisions|hook-cache)/),
    });
  }
  const least = (name) => [name, Math.round(Math.min(...looks.map((look) => look[name])))];
  return { events, pid, ...Object.fromEntries(Object.keys(looks[0]).map(least)) };
}

/** The first sample is taken while the sessions are still arriving, so growth counts from the second. */
export function reportFlat(samples, idleMb) {
  console.table(samples);
  const [early, last] = [samples[1], samples.at(-1)];
  const growth = (name, limit, spare = 0) =>
    report(`Growth of ${name}`, (last[name] + spare) / (early[name] + spare), limit, `${early[name]} to ${last[name]}`);
  report('Daemons in the stretch', new Set(samples.map(({ pid }) => pid)).size, 1, '');
  growth('memory MB', 1.1);
  growth('open files', 1.1);
  growth('children', 1, 1);
  growth('other state KB', 1.5);
  report('Log, of its bound', Math.max(...samples.map((each) => each['log KB'])) / MOST_LOG_KB, 1, '');
  const most = Math.max(...samples.map((each) => each['memory MB']));
  report("Daemon's memory, of an idle Node's", most / idleMb, 2, `${most} MB and ${idleMb.toFixed(0)} MB`);
}
