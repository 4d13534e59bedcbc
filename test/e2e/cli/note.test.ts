import { expect, test } from 'vitest';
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
