import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { MAX_INPUT_BYTES } from '../../../hooks/input.ts';
import { pretendSession } from '../../rig/events.ts';
import { dist, writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { offlineSession, QUIET } from './offline.ts';

test('input that is no event changes nothing', async () => {
  const { home, session } = offlineSession();
  await session.stop('Commit it?');
  const snapshot = () => [session.files(), readdirSync(home.root, { recursive: true }).sort()];
  const before = snapshot();
  const answer = (fields) => JSON.stringify(session.payload('UserPromptSubmit', { prompt: 'swordfish', ...fields }));
  const inputs = {
    empty: '',
    'cut off': answer().slice(0, -3),
    oversized: answer({ padding: 'x'.repeat(MAX_INPUT_BYTES) }),
    binary: Buffer.from([0xff, 0xfe, 0, 1]),
    'not an object': '[null]',
    'unknown event': answer({ hook_event_name: 'Unheard' }),
    'no id': answer({ session_id: undefined }),
    'a path for an id': JSON.stringify(
      session.payload('Stop', { session_id: '../x', last_assistant_message: 'Well?' }),
    ),
  };
  for (const [name, input] of Object.entries(inputs)) {
    expect(await session.launch({ input }), name).toMatchObject(QUIET);
    expect(snapshot(), name).toEqual(before);
  }
  expect(home.log().map(({ outcome }) => outcome)).toContain('hook: the payload is cut off or is not JSON');
  expect(JSON.stringify(home.log())).not.toContain('swordfish');
});

test('fields of the wrong type are passed over', async () => {
  const { home, session } = offlineSession();
  const fields = {
    transcript_path: 7,
    cwd: [],
    prompt: {},
    tool_name: 'Bash',
    tool_input: null,
    session_crons: [null],
    last_assistant_message: 7,
  };
  for (const event of ['UserPromptSubmit', 'PermissionRequest', 'PostToolUse', 'Stop']) {
    expect(await session.send(event, fields)).toMatchObject(QUIET);
  }
  expect(home.log().map(({ event }) => event)).toEqual([
    'UserPromptSubmit',
    'PermissionRequest',
    'PostToolUse',
    'Stop',
  ]);
  expect(session.nudge()).toBeUndefined();
});

test.each([
  ['nothing', () => '', undefined],
  ['half a payload', (json) => json().slice(0, 50), undefined],
  ['a whole payload', (json) => json(), 'Commit it?'],
  ['a payload of several reads', (json) => json('x'.repeat(70_000)), 'Commit it?'],
])('a stdin that never closes, after %s', async (_name, write, nudge) => {
  const { session } = offlineSession();
  const hook = session.launch();
  hook.stdin.write(
    write((padding) => JSON.stringify(session.payload('Stop', { last_assistant_message: 'Commit it?', padding }))),
  );
  expect(await hook).toMatchObject(QUIET);
  expect(session.nudge()).toBe(nudge);
});

test('a stdin that is non-blocking, and is written late, is read', async () => {
  const { home, session } = offlineSession();
  const preload = join(home.root, 'non-blocking.cjs');
  // Opening the stream makes its descriptor non-blocking. The hook's first read comes before this timer.
  writeWithFolders(preload, "process.stdin; setTimeout(() => console.error('reading'), 50);");
  const hook = home.exec(process.execPath, ['-r', preload, join(dist(), 'hook.cjs'), 'claude'], { env: session.env });
  await once(hook.stderr, 'data');
  hook.stdin.write(JSON.stringify(session.payload('Stop', { last_assistant_message: 'Commit it?' })));
  expect(await hook).toMatchObject({ exitCode: 0 });
  expect(session.nudge()).toBe('Commit it?');
});

test.each([
  ['missing', () => {}],
  ['a folder', (path) => mkdirSync(path)],
  ['a pipe that no one writes to', (path) => execFileSync('mkfifo', [path])],
])('a transcript that is %s does not lose the question', async (_name, make) => {
  const { session } = offlineSession();
  mkdirSync(dirname(session.transcript), { recursive: true });
  make(session.transcript);
  expect(await session.toolEnded()).toMatchObject(QUIET);
  expect(await session.stop('Commit it?')).toMatchObject(QUIET);
  expect(session.nudge()).toBe('Commit it?');
});

test.each(['nudges', 'records', 'state'])('a file in place of the %s folder fails no hook', async (folder) => {
  const { home, session } = offlineSession();
  rmSync(home.paths[folder], { recursive: true, force: true });
  writeWithFolders(home.paths[folder], '');
  expect(await session.start()).toMatchObject(QUIET);
  expect(await session.stop('Commit it?')).toMatchObject(QUIET);
  if (folder !== 'state') expect(home.log().some(({ event }) => event === 'error')).toBe(true);
});

test("a session's start brings up the daemon even when its own files cannot be written", async () => {
  const home = scratchHome();
  writeWithFolders(home.paths.nudges, '');
  await pretendSession(home).start();
  expect(home.daemonPid()).toBeDefined();
});

test.each([
  ['dead', 2 ** 30],
  ['frozen', process.pid],
])('a lock whose holder is %s is taken over', async (_name, pid) => {
  const { home, session } = offlineSession();
  mkdirSync(home.paths.locks);
  symlinkSync(`${pid}-x`, join(home.paths.locks, `session-${session.id}`));
  expect(await session.stop('Commit it?')).toMatchObject(QUIET);
  expect(session.nudge()).toBe('Commit it?');
});
