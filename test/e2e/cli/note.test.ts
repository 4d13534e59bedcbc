import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claude } from '../../../src/agents/claude/index.ts';
import { codex } from '../../../src/agents/codex/index.ts';
import { explainRefusal } from '../../../src/cli/agent-shell.ts';
import { pretendSession } from '../../rig/events.ts';
import { offlineSession } from '../hooks/offline.ts';

test('notes land in their own sessions, whichever started last', async () => {
  const { home, session } = offlineSession();
  const sessions = [session, pretendSession(home)];
  for (const each of sessions) await each.start();
  await Promise.all(
    sessions.map(async (each, index) => {
      await each.prompt('Migrate');
      await each.note(`Pick region ${index}.`);
      await each.stop('Which one?');
    }),
  );
  expect(sessions.map((each) => each.nudge())).toEqual(['Pick region 0.', 'Pick region 1.']);
});

test.each([
  ['with a leading dash', ['--force or not?'], undefined, '--force or not?'],
  ['in several words', ['Use', '-f?'], undefined, 'Use -f?'],
  ['on standard input', [], 'Two\r\nlines $(id)\n', 'Two lines $(id)'],
])('a note %s', async (_name, words, input, text) => {
  const { home, session } = offlineSession();
  expect((await home.nudge(['note', '--session', session.id, ...words], { input })).exitCode).toBe(0);
  expect(session.nudge()).toBe(text);
});

test.each([
  ['no session', ['Well?'], '--session'],
  ['a path for a session', ['--session', '../x', 'Well?'], 'cannot be a session id'],
  ['no text', ['--session', 's', ' '], 'empty'],
  ['too much text', ['--session', 's', 'x'.repeat(1001)], '1000 characters'],
])('a note with %s is refused', async (_name, args, message) => {
  const { home } = offlineSession();
  expect(await home.nudge(['note', ...args])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  expect(home.log()).toEqual([]);
});

test('a note in UTF-16 is refused', async () => {
  const input = Buffer.from('\uFEFFWell?', 'utf16le');
  const { exitCode, stderr } = await offlineSession().home.nudge(['note', '--session', 's'], { input });
  expect([exitCode, stderr]).toEqual([2, 'nudge: the note is not UTF-8 text.']);
});

test('a note for an id that no session has says so', async () => {
  const { home } = offlineSession();
  expect((await home.nudge(['note', '--session', 'typo', 'Well?'])).stdout).toContain('a nudge of its own');
});

test.each([
  ['EROFS', claude, /may not write to \/state \(EROFS\)\. Claude Code's sandbox[^`]*$/],
  ['EPERM', codex, /may not write to \/state \(EPERM\)\. .*--sandbox-rule.* \/bin\/nudge/],
  ['EACCES', undefined, /may not write to \/state \(EACCES\)\.$/],
])("a refusal with %s gets its own agent's advice", (code, agent, advice) => {
  const refusal = Object.assign(new Error(code), { code });
  expect(explainRefusal(refusal, { state: '/state', bin: '/bin' }, agent && { agent }).message).toMatch(advice);
});

test("a call that only reads another session's nudge file leaves the note there", async () => {
  const { home, session: reader } = offlineSession();
  const owner = pretendSession(home);
  await Promise.all([reader.prompt('Look around'), owner.start()]);
  writeFileSync(`${home.paths.nudges}/${owner.id}`, 'Swap the tape.');
  await reader.toolEnded('Bash', { command: 'cat ~/.claude/nudges/$(cat ~/.claude/current-session-id)' });
  expect([reader.nudge(), owner.nudge()]).toEqual([undefined, 'Swap the tape.']);

  await reader.toolEnded('Write', { file_path: `${home.paths.nudges}/${owner.id}`, content: 'Swap the tape.' });
  expect([reader.nudge(), owner.nudge()]).toEqual(['Swap the tape.', undefined]);
});
