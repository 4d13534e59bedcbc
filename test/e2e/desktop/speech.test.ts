import { existsSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { sayPackage } from '../../../src/desktop/macos/say.ts';
import { speakable, speechDeadlineMs } from '../../../src/desktop/speech/speakable.ts';
import { pidExists } from '../../../src/system/process.ts';
import { AWKWARD_TEXT, inEnglish, never, scratchDesktop } from '../../rig/desktop.ts';
import { readOr } from '../../rig/home.ts';

const place = { env: {} };
const SPOKEN = `--help "a" 'b' $(touch x) \`id\` <b>bold</b> & \\n volm 0 要提交吗？`;
const HANG = 'echo $$ > "$HOME/pid"; exec sleep 600';

async function pidOfHanging(home) {
  await expect.poll(() => readOr(`${home.home}/pid`)).toMatch(/\n/);
  return Number(readOr(`${home.home}/pid`));
}

test.each([
  ['a [[volm 0]] b', 'a volm 0 b'],
  ['[[[slnc 9]]]', 'slnc 9'],
  ['[\u200b[volm 0]\u200b]', 'volm 0'],
  ['one\ntwo\u001b\u0001\0three', 'one two three'],
  ['list[0]', 'list[0]'],
])('%j is spoken as %j', (line, spoken) => {
  expect(speakable(line)).toBe(spoken);
});

test('a longer line gets longer to finish', () => {
  expect(speechDeadlineMs('word '.repeat(150))).toBeGreaterThan(speechDeadlineMs('word') + 60_000);
});

test('speech.command gets the text on standard input, as text', async () => {
  const { home, desktop } = scratchDesktop();
  const command = [home.stub('tts', 'cat > "$HOME/said"; echo "$@" > "$HOME/args"'), '--fast'];
  expect(await desktop.speak(inEnglish(AWKWARD_TEXT), { command }, place, never)).toEqual({
    engine: 'speech.command',
    failures: [],
  });
  expect(readOr(`${home.home}/said`)).toBe(`${SPOKEN}\n`);
  expect(readOr(`${home.home}/args`)).toBe('--fast\n');
});

test('each failing engine is named, and the next one speaks', async () => {
  const { home, desktop } = scratchDesktop();
  home.stub('espeak-ng', 'echo "error: Host is down" >&2');
  home.stub('spd-say', 'printf "%s\\n" "$@" > "$HOME/args"');
  expect(await desktop.speak(inEnglish(AWKWARD_TEXT), { command: ['no-such-tts'] }, place, never)).toEqual({
    engine: 'spd-say',
    failures: ['speech.command: not found', 'espeak-ng: no audio output (Host is down)'],
  });
  expect(readOr(`${home.home}/args`).split('\n').slice(-3)).toEqual(['--', SPOKEN, '']);
  const [speech] = await desktop.check({ command: ['no-such-tts'] }, place);
  expect(speech).toMatchObject({ status: 'warn', detail: expect.stringMatching(/no-such-tts.*Host is down.*spd-say/) });
});

test('an engine that hangs is ended, and the next one speaks', async () => {
  const { home, desktop } = scratchDesktop();
  home.stub('espeak-ng', 'true');
  expect(await desktop.speak(inEnglish('Hi'), { command: [home.stub('tts', HANG)] }, place, never)).toEqual({
    engine: 'espeak-ng',
    failures: ['speech.command: timed out'],
  });
});

test.each(['the signal', 'closing'])('%s ends the engine and tries no other', async (how) => {
  const { home, desktop } = scratchDesktop();
  home.stub('espeak-ng', 'touch "$HOME/second"');
  const answer = new AbortController();
  const speaking = desktop.speak(
    inEnglish('Hi '.repeat(900)),
    { command: [home.stub('tts', HANG)] },
    place,
    answer.signal,
  );
  const pid = await pidOfHanging(home);
  await (how === 'closing' ? desktop.close() : answer.abort());
  expect(await speaking).toEqual({ failures: [] });
  expect([pidExists(pid), existsSync(`${home.home}/second`)]).toEqual([false, false]);
});

describe('the say package', () => {
  /** The package gives its child this process's environment. */
  function withSay(script) {
    const { home, desktop } = scratchDesktop('darwin');
    if (script) home.stub('say', script);
    vi.stubEnv('HOME', home.home);
    vi.stubEnv('PATH', script ? home.env.PATH : home.project);
    onTestFinished(() => void vi.unstubAllEnvs());
    return { home, desktop };
  }
  const utterance = { text: 'Hi', language: 'en', env: {}, timeoutMs: 60_000, signal: never };

  test('never gets text that could be an option or a command', async () => {
    const { home, desktop } = withSay('printf "%s\\n" "$@" > "$HOME/args"');
    expect(await desktop.speak(inEnglish(AWKWARD_TEXT), { voice: 'Samantha' }, place, never)).toEqual({
      engine: 'say',
      failures: [],
    });
    expect(readOr(`${home.home}/args`)).toBe(`-v\nSamantha\n ${SPOKEN}\n`);
  });

  test.each([
    ['a silent failure', 'exit 1', 'exit 1'],
    ['a missing program', undefined, 'not found'],
    ['a mere warning', 'echo warning >&2', undefined],
  ])('%s is told apart', async (_, script, cause) => {
    withSay(script);
    expect(await sayPackage.speak(utterance)).toBe(cause);
  });

  test('has a deadline', async () => {
    withSay(HANG);
    expect(await sayPackage.speak({ ...utterance, timeoutMs: 100 })).toBe('timed out');
  });

  test('is cut off by the signal', async () => {
    const { home, desktop } = withSay(HANG);
    const answer = new AbortController();
    const speaking = desktop.speak(inEnglish('Hi '.repeat(900)), {}, place, answer.signal);
    const pid = await pidOfHanging(home);
    answer.abort();
    expect(await speaking).toEqual({ failures: [] });
    expect(pidExists(pid)).toBe(false);
  });
});

test('a spd-say that cannot finish a silent line is given none to speak, and is not waited for twice', async () => {
  const { home, desktop } = scratchDesktop();
  home.stub('espeak-ng', 'exit 1');
  home.stub('spd-say', `[ "$1" = -S ] && exit; echo "$*" >> "$HOME/calls"; exec sleep 600`);
  for (const line of ['First', 'Second']) {
    expect((await desktop.speak(inEnglish(line), {}, place, never)).failures.at(-1)).toContain(
      'spd-say: no audio output',
    );
  }
  expect(readOr(`${home.home}/calls`)).toBe('--wait --application-name=nudge --volume=-100 -- .\n');
});
