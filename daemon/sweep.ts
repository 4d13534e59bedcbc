import { schedule } from 'node-cron';

const SWEEP_MS = 15_000;

/** Calls `sweep` every 15 seconds, whatever the wall clock does. */
export function scheduleSweeps(sweep: () => void): void {
  let sweptAt = performance.now();
  const tick = () => {
    sweptAt = performance.now();
    sweep();
  };
  // Without a listener, node-cron prints a warning for each tick that a sleep skipped.
  schedule('*/15 * * * * *', tick, { noOverlap: true, timezone: 'Etc/UTC' }).on('execution:missed', () => {});
  // node-cron does not tick at all after the clock is set back.
  setInterval(() => performance.now() - sweptAt > SWEEP_MS - 100 && tick(), SWEEP_MS);
}
