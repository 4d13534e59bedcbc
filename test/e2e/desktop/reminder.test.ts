import { describe, expect, onTestFinished, test } from 'vitest';
import { AUDIO_PROGRAMS, DISPLAY_PROGRAMS, NOTIFICATION_PROGRAMS, startDisplay } from '../../rig/display.ts';
import { pretendSession } from '../../rig/events.ts';
import { has } from '../../rig/needs.ts';
import { scratchHome } from '../../rig/scratch.ts';

const PROGRAMS = [...DISPLAY_PROGRAMS, ...NOTIFICATION_PROGRAMS, ...AUDIO_PROGRAMS, 'espeak-ng'];

describe.skipIf(!has(...PROGRAMS))('from the built hook to the desktop', () => {
  test('a question shakes its window, is heard with its colour and is shown, though the first engine fails', async () => {
    const display = await startDisplay({ notifications: true, audio: true });
    onTestFinished(display.dispose);
    const home = scratchHome();
    home.configure({ schedule: ['1s'], speech: { command: [home.stub('tts', 'echo "no licence" >&2; exit 3')] } });
    const window = await display.openWindow({ x: 700, y: 600 });
    const other = await display.openWindow();
    await display.focus(other.id);
    const before = await display.position(window.id);
    const moves = await display.watchMoves(window.id);
    const sound = await display.record();

    const session = pretendSession(home, { env: { ...display.env, CLAUDE_PID: String(window.shellPid) } });
    await session.start();
    await session.stop('Want me to commit a & b?');

    const logged = (event) => home.log().filter((entry) => entry.event === event);
    await expect.poll(() => logged('speech')).toMatchObject([{ outcome: 'spoken with espeak-ng' }]);
    expect(logged('reminder')[0].text).toMatch(/the purple one\. Want me to commit a & b\?$/);
    expect(logged('error')).toMatchObject([{ outcome: 'speech: speech.command: exit 3 (no licence)' }]);
    expect(sound.peak()).toBeGreaterThan(0.1);
    await expect.poll(() => new Set(moves()).size).toBeGreaterThan(2);
    await expect.poll(() => display.position(window.id)).toEqual(before);
    expect(await display.focused()).toBe(other.id);
    await expect
      .poll(display.notices)
      .toMatchObject([{ title: expect.stringContaining('purple'), body: 'Want me to commit a &amp; b?' }]);
  });
});
