import { existsSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { inEnglish, never, scratchDesktop } from '../../rig/desktop.ts';
import { AUDIO_PROGRAMS, DISPLAY_PROGRAMS, startDisplay } from '../../rig/display.ts';
import { has } from '../../rig/needs.ts';

describe.skipIf(!has(...DISPLAY_PROGRAMS, ...AUDIO_PROGRAMS, 'espeak-ng'))('with a sound server', () => {
  let display;
  beforeAll(async () => {
    display = await startDisplay({ audio: true });
  });
  afterAll(() => display?.dispose());

  test("espeak-ng is heard, even when the config names a Mac's voice, and its check is not", async () => {
    const { desktop } = scratchDesktop();
    const sound = await display.record();
    onTestFinished(sound.stop);
    expect((await desktop.check({}, display))[0]).toEqual({ name: 'speech', status: 'ok', detail: 'espeak-ng' });
    expect(sound.peak()).toBeLessThan(0.01);
    const result = await desktop.speak(inEnglish('Commit this?'), { voice: 'Samantha' }, display, never);
    expect(result).toEqual({ engine: 'espeak-ng', failures: [] });
    await expect.poll(sound.peak).toBeGreaterThan(0.1);
  });

  test.skipIf(!has('spd-say', 'speech-dispatcher'))("cutting off spd-say silences its server's voice", async () => {
    const { home, desktop } = scratchDesktop();
    home.stub('espeak-ng', 'exit 1');
    const server = display.start('speech-dispatcher', ['--run-single', '--timeout', '0']);
    onTestFinished(server.stop);
    await expect.poll(() => existsSync(`${display.folder}/speech-dispatcher/speechd.sock`)).toBe(true);
    const sound = await display.record();
    const answer = new AbortController();
    const speaking = desktop.speak(inEnglish('and so on '.repeat(400)), {}, display, answer.signal);
    await expect.poll(sound.peak).toBeGreaterThan(0.1);
    answer.abort();
    await speaking;
    await expect.poll(sound.quietSeconds).toBeGreaterThan(2);
  });
});
