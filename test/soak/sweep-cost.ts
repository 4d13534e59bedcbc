// The CPU time of real sweeps, in daemons that have more and more sessions, each with a question pending.
import { setTimeout as delay } from 'node:timers/promises';
import { apply, readSession } from '../../src/store/store.ts';
import { report } from '../bench/report.ts';
import { cpuMsOf } from '../bench/usage.ts';
import { pretendSession } from '../rig/events.ts';
import { createHome } from '../rig/home.ts';

const SWEEP_MS = 15_000;
const SWEEPS = 2;

async function crowded(home, size) {
  home.configure({ schedule: ['1h'], alerts: { immediate: false } });
  await home.nudge(['daemon', 'stop']);
  const first = pretendSession(home);
  await first.prompt('Tidy up');
  await first.stop('Should I commit this?');
  const { origin } = readSession(home.paths, first.id);
  const verdict = { waiting: true, tail: 'Should I commit this?' };
  for (let count = 1; count < size; count++)
    apply(home.paths, `s${count}`, { type: 'turn-ended', crons: [], verdict, origin });
  await home.nudge(['daemon', 'start']);
}

export async function reportSweepCost(sessions) {
  const sizes = [sessions, 4 * sessions, 16 * sessions];
  const homes = sizes.map(() => createHome());
  try {
    for (const [index, home] of homes.entries()) await crowded(home, sizes[index]);
    // Sweeps keep to the clock's quarter minutes, so this starts just before one.
    await delay(SWEEP_MS - ((Date.now() + 500) % SWEEP_MS));
    await delay(SWEEP_MS);
    const before = homes.map((home) => cpuMsOf(home.daemonPid()));
    await delay(SWEEPS * SWEEP_MS);
    const costs = homes.map((home, index) => (cpuMsOf(home.daemonPid()) - before[index]) / SWEEPS);
    for (const index of [1, 2]) {
      const ratio = costs[index] / sizes[index] / (costs[0] / sizes[0]);
      const detail = `${costs[index].toFixed(0)} ms and ${costs[0].toFixed(0)} ms`;
      report(`A sweep's cost a session, at ${sizes[index]} to that at ${sizes[0]}`, ratio, 1.5, detail);
    }
  } finally {
    for (const home of homes) await home.dispose();
  }
}
