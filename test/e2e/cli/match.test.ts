import { appendFileSync, readFileSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import * as r from '../../agents/transcripts/records.ts';
import { dist, writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';

const fixture = (name) => fileURLToPath(new URL(`../../../fixtures/transcripts/${name}.jsonl`, import.meta.url));
const asking = readFileSync(fixture('asking'), 'utf8');
const WAIT = 'WAIT:Rye is on the café menu. Want me to print it?';
const CODEX_TURNS = ['WAIT:Should I print the café menu?', 'DONE', 'DONE', 'WAIT:Should I order from the mill?'];

async function match(args, options = {}, home = scratchHome()) {
  const { stdout, stderr, exitCode } = await home.nudge(['match', ...args], options);
  return exitCode === 0 && !stderr ? stdout : { stdout, stderr, exitCode };
}

const refusal = (words, exitCode = 2) => ({ stdout: '', stderr: expect.stringContaining(words), exitCode });

test('a transcript gets one line', async () => {
  expect(await match([fixture('asking')])).toBe(WAIT);
  expect(await match([fixture('finished')])).toBe('DONE');
});

test('an answered question is done, except under the classic rules', async () => {
  expect(await match([fixture('answered')])).toBe('DONE');
  expect(await match([fixture('answered'), '--rules', 'classic'])).toBe(WAIT);
});

test('a transcript can be piped, redirected or named as a pipe', async () => {
  const script = 'cat "$2" | "$0" "$1" match; "$0" "$1" match - < "$2"; "$0" "$1" match <(tail -c 1500 "$2")';
  const args = ['-c', script, process.execPath, join(dist(), 'cli.js'), fixture('asking')];
  expect((await scratchHome().exec('bash', args)).stdout).toBe([WAIT, WAIT, WAIT].join('\n'));
});

test('--text takes a message as an argument, a file or standard input', async () => {
  expect(await match(['--text', 'Print it?'])).toBe('WAIT:Print it?');
  expect(await match(['--text', r.scratchFile('\ufeffPrint it?\r\n')])).toBe('WAIT:Print it?');
  expect(await match(['--text'], { input: 'Done.' })).toBe('DONE');
});

test('--session finds the newest transcript, under CLAUDE_CONFIG_DIR when that is set', async () => {
  const home = scratchHome();
  const old = join(home.home, '.claude/projects/-a/s1.jsonl');
  writeWithFolders(old, r.jsonl(r.says('Done.')));
  utimesSync(old, 1, 1);
  writeWithFolders(join(home.home, '.claude/projects/-b/s1.jsonl'), asking);
  const profile = join(home.home, 'work (2) [x]');
  writeWithFolders(join(profile, 'projects/-a/s1.jsonl'), r.jsonl(r.says('Bake?')));
  expect(await match(['--session', 's1'], {}, home)).toBe(WAIT);
  expect(await match(['--session', 's1'], { env: { CLAUDE_CONFIG_DIR: profile } }, home)).toBe('WAIT:Bake?');
  expect(await match(['--session', '*'], {}, home)).toEqual(refusal('No transcript for session "*"'));
});

test('--session finds a Codex rollout, under CODEX_HOME when that is set, by a unique start of its id', async () => {
  const home = scratchHome();
  const rollout = (id) => `rollout-2026-03-02T09-00-00-${id}.jsonl`;
  writeWithFolders(join(home.home, '.codex/sessions/2026/03/02', rollout('ab12-cd34')), readFileSync(fixture('codex')));
  writeWithFolders(join(home.home, 'work/archived_sessions', rollout('ef56')), readFileSync(fixture('codex')));
  writeWithFolders(join(home.home, '.claude/projects/-a/ab99.jsonl'), asking);
  expect(await match(['--session', 'ab1'], {}, home)).toBe(CODEX_TURNS.at(-1));
  expect(await match(['--session', 'ab9'], {}, home)).toBe(WAIT);
  expect(await match(['--session', 'ab9@4242'], {}, home)).toBe(WAIT);
  expect(await match(['--session', 'ab'], {}, home)).toEqual(refusal('2 sessions start with "ab"'));
  expect(await match(['--session', 'cd34'], {}, home)).toEqual(refusal('No transcript'));
  const env = { CODEX_HOME: join(home.home, 'work') };
  expect(await match(['--session', 'ef56', '--all'], { env }, home)).toBe(CODEX_TURNS.join('\n'));
});

test('--all gives a line for each turn, as it stood then', async () => {
  expect(await match(['--all', fixture('answered')])).toBe(WAIT);
  const json = await match(['--all', '--json', '--explain'], { input: readFileSync(fixture('codex')) });
  expect(json.split('\n').map((line) => JSON.parse(line))).toMatchObject([
    { turn: 1, waiting: true, time: '2026-03-02T09:00:00.000Z', sentences: ['Should I print the café menu?'] },
    { turn: 2, waiting: false },
    { turn: 3, waiting: false, rule: 'interrupted' },
    { turn: 4, waiting: true },
  ]);
  expect(await match(['--all', '--explain', fixture('codex')])).toContain('DONE\n  turn: 3\n  rule: interrupted (');
});

test('--all goes on past a turn that is too long, and then fails', async () => {
  const input = r.jsonl(r.says('x'.repeat(3_000_000))) + asking;
  expect(await match(['--all'], { input })).toEqual({ ...refusal('turn 1 of standard input'), stdout: WAIT });
});

test('--explain keeps escape sequences from the terminal', async () => {
  expect(await match(['--explain', '--text', 'Should I \u001b[2Jprint it?'])).not.toContain('\u001b');
});

test('--json and --explain name the rule', async () => {
  const args = ['--rules', 'classic', '--text', 'Rye is in. Print?'];
  expect(JSON.parse(await match([...args, '--json']))).toEqual({
    waiting: true,
    tail: 'Rye is in. Print?',
    rule: 'question-mark',
  });
  expect(await match([...args, '--explain'])).toBe(
    [
      'WAIT:Rye is in. Print?',
      '  rule: question-mark',
      '  matched: "?"',
      '  sentences:',
      '    1  Rye is in.',
      '  > 2  Print?',
    ].join('\n'),
  );
});

test('the config gives the defaults, and --rules overrides it', async () => {
  const home = scratchHome();
  home.configure({ matcher: { rules: 'classic', waiting: ['over to you'] } });
  expect(await match(['--text', 'Over to you.'], {}, home)).toBe('WAIT:Over to you.');
  expect(await match([fixture('answered')], {}, home)).toBe(WAIT);
  expect(await match([fixture('answered'), '--rules', 'default'], {}, home)).toBe('DONE');
});

test('a broken config is reported, and the last good settings judge', async () => {
  const home = scratchHome();
  home.configure({ matcher: { rules: 'psychic' } });
  const { stdout, stderr } = await match([fixture('asking')], {}, home);
  expect(stderr).toContain('matcher.rules');
  expect(stdout).toMatch(/^WAIT:/);
});

test.each([
  ['prose', [], 'Print it?', 'Found no transcript in standard input'],
  ['prose, for every turn', ['--all'], 'Print it?', 'Found no transcript'],
  ['a missing file, for every turn', ['--all', 'gone.jsonl'], '', 'Cannot read gone.jsonl: no such file'],
  ['every turn of a message', ['--all', '--text', 'Print it?'], '', 'cannot be used with'],
  ['some other log', [], '{"type":"request","uuid":"u"}\n', 'Found no transcript'],
  ['some other log, for every turn', ['--all'], '{"type":"click","sessionId":"s"}\n', 'Found no transcript'],
  ['nothing', [], '', 'Found no transcript'],
  ['a missing file', ['gone.jsonl'], '', 'Cannot read gone.jsonl: no such file'],
  ['a folder', ['.'], '', 'Cannot read .'],
  ['a mistyped message file', ['--text', 'gone.txt'], '', 'Cannot read gone.txt'],
  ['a UTF-16 message', ['--text'], Buffer.from('Print it', 'utf16le'), 'not UTF-8'],
  ['a Latin-1 message', ['--text'], Buffer.from('Print the café menu?', 'latin1'), 'not UTF-8'],
  ['a UTF-16 transcript', [], Buffer.from(asking, 'utf16le'), 'UTF-8'],
  ['a message over the limit', ['--text'], 'x'.repeat(3_000_000), 'too long to judge'],
  ['a file and a session', ['a.jsonl', '--session', 's1'], '', 'not both'],
  ['unknown rules', ['--rules', 'psychic'], '', 'default, classic'],
])('%s is refused', async (_, args, input, words) => {
  expect(await match(args, { input })).toEqual(refusal(words));
});

test('a 3 GB file is read from its end, and refused when no message is within reach', async () => {
  const file = r.scratchFile(asking);
  truncateSync(file, 3 * 1024 ** 3);
  appendFileSync(file, `\n${r.jsonl(r.toolResult())}`);
  expect(await match([file])).toEqual(refusal('last 64 MiB'));
  appendFileSync(file, asking);
  expect(await match([file])).toBe(WAIT);
});
