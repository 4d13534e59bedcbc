// The Linux tray host: its memory round the popover's life, its idle time, and how soon the panel's page shows.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { poll } from '../../src/system/poll.ts';
import { DISPLAY_PROGRAMS, startDisplay } from '../rig/display.ts';
import { createHome } from '../rig/home.ts';
import { has } from '../rig/needs.ts';
import { POPOVER, startHelper, startTray, TRAY_PROGRAMS, waitForWindow } from '../rig/tray.ts';
import { median, report, reportDelays } from './report.ts';
import { cpuMeter } from './usage.ts';

const ROUNDS = 5;
const IDLE_MS = 10_000;

const sum = (values) => values.reduce((a, b) => a + b, 0);
const megabytes = (host) =>
  sum(
    host.processes().map((pid) => Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1])),
  ) / 1024;

export async function trayCost() {
  if (!has(...DISPLAY_PROGRAMS, ...TRAY_PROGRAMS)) return console.log('skip  The tray needs gjs, trayer and Xvfb.');
  const home = createHome();
  const display = await startDisplay();
  try {
    home.configure();
    const url = (await home.nudge(['panel', '--url'])).stdout;
    await startTray(display);
    const host = startHelper(display);
    host.view();
    await host.take('ready');
    await sleep(1000);
    const before = megabytes(host);

    const [delays, open] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const askedAt = performance.now();
      host.view({ waiting: 1, popover: { url, width: 420, height: 520 } });
      await waitForWindow(display, POPOVER);
      delays.push(performance.now() - askedAt);
      await sleep(1000);
      open.push(megabytes(host));
      host.view();
      await poll(() => host.processes().length === 1, 10_000);
    }
    const after = megabytes(host);
    const sizes = `${before.toFixed(0)} MB before, ${median(open).toFixed(0)} MB open, ${after.toFixed(0)} MB after`;
    report('Tray memory after the popover, to before', after / before, 1.25, sizes);
    reportDelays('View to popover on screen', delays, 3000);

    const spentMs = cpuMeter(host.child.pid);
    await sleep(IDLE_MS);
    const percent = (100 * spentMs()) / IDLE_MS;
    report('Idle tray, of 0.1% of a core', percent / 0.1, 1, `${percent.toFixed(3)}%`);
  } finally {
    await display.dispose();
    await home.dispose();
  }
}
