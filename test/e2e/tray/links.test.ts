// A link in the real popover, which has no tabs and may not leave its address.
import { describe, expect, onTestFinished, test } from 'vitest';
import { DISPLAY_PROGRAMS, startDisplay } from '../../rig/display.ts';
import { pretendSession } from '../../rig/events.ts';
import { createHome, readOr } from '../../rig/home.ts';
import { has } from '../../rig/needs.ts';
import { click, POPOVER, startTray, TRAY_PROGRAMS, waitForWindow, windowArea } from '../../rig/tray.ts';
import { until } from '../../rig/until.ts';

describe.skipIf(!has(...DISPLAY_PROGRAMS, ...TRAY_PROGRAMS))('a link in the popover', () => {
  test("opens in the person's browser, and leaves the popover as it was", async () => {
    const [display, home] = [await startDisplay(), createHome()];
    onTestFinished(async () => {
      await home.dispose();
      await display.dispose();
    });
    await startTray(display);
    const own = await display.openWindow({ x: 700 });
    await display.focus((await display.openWindow({ y: 550 })).id);
    home.stub('xdg-open', 'echo "$DISPLAY $1" > "$HOME/opened"');
    const session = pretendSession(home, { env: { ...display.env, CLAUDE_PID: String(own.shellPid) } });
    await session.prompt('Fix it');
    await until(() => home.log().some(({ event }) => event === 'tray'));
    // The link fills the card, and the clicks go up from its middle until one meets a line.
    await session.stop(`[${'m'.repeat(600)}](https://example.com/a?b=1)\n\nWant me to commit this?`);
    let step = 0;
    const opened = await until(async () => {
      const { x, y, height } = await waitForWindow(display, POPOVER);
      if (height > 200) await click(display, x + 200, y + Math.round(height / 2) - (step++ % 20) * 7);
      return readOr(`${home.home}/opened`);
    });
    expect(opened).toBe(`${display.env.DISPLAY} https://example.com/a?b=1\n`);
    expect(await windowArea(display, POPOVER)).toBeDefined();
  });
});
