import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { offlineSession } from './offline.ts';

async function warmed() {
  const { home, session } = offlineSession();
  await session.stop('Want me to commit this?');
  return { session, file: `${home.paths.state}/hook-cache-claude-Stop` };
}

test('compiled code is stored once for each kind of work', async () => {
  const { session, file } = await warmed();
  const first = statSync(file).ino;
  await session.stop('Should I push it?');
  expect(session.nudge()).toBe('Should I push it?');
  expect(statSync(file).ino).toBe(first);
  await session.prompt('Yes');
  expect(statSync(file).ino).toBe(first);
  await session.stop('All done.');
  expect(statSync(file).ino).not.toBe(first);
});

test.each([
  ['cut short', (bytes) => bytes.subarray(0, 5001)],
  ['emptied', () => Buffer.alloc(0)],
  ['overwritten in the middle', (bytes) => bytes.fill(0xff, 2000, 9000)],
  ['not for this V8', (bytes) => bytes.fill(1, bytes.indexOf('\n') + 1)],
  ['from another build', (bytes) => bytes.fill('0', 0, 16)],
])('a cache that is %s is not run, and is replaced', async (_how, damage) => {
  const { session, file } = await warmed();
  const damaged = damage(readFileSync(file));
  writeFileSync(file, damaged);
  await session.stop('Should I push it?');
  expect(session.nudge()).toBe('Should I push it?');
  expect(readFileSync(file).equals(damaged)).toBe(false);
});

test.each(['mkfifo', 'mkdir'])('a cache that %s has replaced is done without', async (program) => {
  const { session, file } = await warmed();
  rmSync(file);
  execFileSync(program, [file]);
  expect(await session.stop('Should I push it?')).toMatchObject({ exitCode: 0, stdout: '', stderr: '' });
  expect(session.nudge()).toBe('Should I push it?');
});
