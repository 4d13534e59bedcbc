import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pretendSession } from '../../rig/events.ts';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { backdate } from '../daemon/listen.ts';
import { offlineSession, QUIET } from './offline.ts';

const NO_FILES = { text: null, name: null, given: null, since: null };
const seconds = () => Math.floor(Date.now() / 1000);

test('a question writes the four public files, and an answer deletes them', async () => {
  const { home, session } = offlineSession();
  expect(await session.start()).toMatchObject(QUIET);
  expect(readOr(home.paths.currentSessionFile)).toBe(`${session.id}\n`);
  const before = seconds();
  expect(await session.stop('Want me to commit this?')).toMatchObject(QUIET);
  const files = session.files();
  expect(files).toEqual({
    text: 'Want me to commit this?\n',
    name: 'project\n',
    given: '0\n',
    since: expect.stringMatching(/^\d+\n$/),
  });
  expect(Number(files.since)).toBeGreaterThanOrEqual(before);
  expect(Number(files.since)).toBeLessThanOrEqual(seconds());
  expect(await session.prompt('Yes')).toMatchObject(QUIET);
  expect(session.files()).toEqual(NO_FILES);
});

test("the name is four words of the title, the person's before the AI's", async () => {
  const { session } = offlineSession();
  session.entitle('Repair the nightly billing export');
  await session.stop('Commit it?');
  expect(session.files().name).toBe('Repair the nightly billing\n');
  session.entitle('Invoices', { byUser: true });
  session.entitle('Repair the export again');
  await session.stop('Push it?');
  expect(session.files().name).toBe('Invoices\n');
});

test("the payload's last message decides, and the transcript only without one", async () => {
  const { session } = offlineSession();
  session.say('Done.');
  await session.stop('Commit it?');
  expect(session.nudge()).toBe('Commit it?');
  session.say('Push it?');
  await session.stop('Done.');
  expect(session.nudge()).toBeUndefined();
  await session.stop(undefined);
  expect(session.nudge()).toBe('Push it?');
});

test("a tool call judges this turn's text, never the answered question before it", async () => {
  const { session } = offlineSession();
  session.say('Commit it?');
  await session.prompt('Yes');
  await session.toolEnded();
  expect(session.nudge()).toBeUndefined();
  session.say('Should I push too?');
  await session.toolEnded();
  expect(session.nudge()).toBe('Should I push too?');
});

test('a compaction, a finished task and a cron leave the question and its clock', async () => {
  const { home, session } = offlineSession();
  const crons = { session_crons: [{ id: 'c1', prompt: 'look at the queue' }] };
  await session.stop('Commit it?', crons);
  backdate(home, session.id, 3);
  const before = session.files();
  await session.start('compact');
  await session.taskFinished();
  await session.stop('The build is done.', crons);
  await session.prompt('look at the queue');
  await session.stop('The queue is empty.', crons);
  expect(session.files()).toEqual(before);
  await session.end();
  expect(session.files()).toEqual(NO_FILES);
});

test('the files show the oldest wait, and a dialog ends with its own call though the input differs', async () => {
  const { session } = offlineSession();
  const helper = { agent_id: 'helper' };
  await session.permission('Bash', { command: 'git push' }, helper);
  await session.stop('Commit it?');
  await session.toolEnded('Bash', { command: 'ls' }, helper);
  expect(session.nudge()).toBe('A subagent wants to run git push.');
  await session.send('PostToolUseFailure', {
    tool_name: 'Bash',
    tool_input: { command: 'git push', timeout: 5 },
    ...helper,
  });
  expect(session.nudge()).toBe('Commit it?');
});

test('a session resumed after a kill waits for nothing', async () => {
  const { home, session } = offlineSession();
  await session.stop('Commit it?');
  await session.kill();
  await pretendSession(home, { id: session.id }).start('resume');
  expect(session.files()).toEqual(NO_FILES);
});

test.each([
  ['claude -p', { CLAUDE_CODE_ENTRYPOINT: 'sdk-cli', CLAUDE_CODE_SESSION_ATTENDED: '0' }],
  ["an older client's SDK", { CLAUDE_CODE_ENTRYPOINT: 'sdk-ts', CLAUDE_CODE_SESSION_ATTENDED: '' }],
])('an unattended run writes nothing and starts nothing: %s', async (_name, env) => {
  const home = scratchHome();
  const session = pretendSession(home, { env });
  expect(await session.start()).toMatchObject(QUIET);
  expect(await session.stop('Shall I go on?')).toMatchObject(QUIET);
  expect((await session.note('Go on?')).exitCode).toBe(0);
  expect([home.paths.state, join(home.home, '.claude')].filter(existsSync)).toEqual([]);
});

test("the person's own phrases decide", async () => {
  const { home, session } = offlineSession();
  home.configure({ matcher: { waiting: ['ball is yours'] } });
  await session.stop('The ball is yours.');
  expect(session.nudge()).toBe('The ball is yours.');
});

test('where notes are allowed, the model is told of them briefly and finds `nudge` on its PATH', async () => {
  const { home, session } = offlineSession();
  const envFile = join(home.root, 'session-env');
  const start = () => session.start('startup', { env: { CLAUDE_ENV_FILE: envFile } });
  expect(await start()).toMatchObject(QUIET);
  expect(existsSync(envFile)).toBe(false);

  writeWithFolders(join(home.home, '.claude/settings.json'), '{"permissions":{"allow":["Bash(nudge note:*)"]}}');
  const told = JSON.parse((await start()).stdout).hookSpecificOutput.additionalContext;
  expect(told).toContain("nudge note '");
  expect(told.split(/\s+/).length).toBeLessThanOrEqual(60);
  await home.exec('/bin/sh', ['-c', `. "$0"; nudge note 'Pick a region.'`, envFile], { env: session.env });
  expect(session.nudge()).toBe('Pick a region.');

  home.configure({ notes: { reminder: false } });
  expect(await start()).toMatchObject(QUIET);
});

test("a session in a subfolder is told of notes that the repository's local settings allow", async () => {
  const { home, session } = offlineSession();
  const cwd = join(home.project, 'packages/api');
  writeWithFolders(join(home.project, '.git/HEAD'), 'ref: refs/heads/main\n');
  writeWithFolders(
    join(home.project, '.claude/settings.local.json'),
    '{"permissions":{"allow":["Bash(nudge note:*)"]}}',
  );
  const { stdout } = await session.send(
    'SessionStart',
    { source: 'startup', cwd },
    { env: { CLAUDE_PROJECT_DIR: cwd } },
  );
  expect(stdout).toContain('nudge note');
});

test('the log calls a prompt an answer only when something was waiting', async () => {
  const { home, session } = offlineSession();
  await session.prompt('Fix the redirect');
  await session.stop('Shall I commit it?');
  await session.prompt('Yes');
  expect(home.log().map(({ outcome }) => outcome)).toEqual([
    'the person sent a prompt',
    'waiting',
    'the person answered',
  ]);
});
