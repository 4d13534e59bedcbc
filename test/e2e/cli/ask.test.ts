import { join } from 'node:path';
import { expect, test } from 'vitest';
import { apply, listSessionIds, readSession } from '../../../src/store/store.ts';
import { isRunning } from '../../../src/system/process.ts';
import { dist } from '../../rig/home.ts';
import { panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';

function quietHome() {
  const home = scratchHome();
  home.configure();
  return home;
}
const asking = (question) => (prompt) => prompt.request.question === question;
const failure = (exitCode, words) => ({ exitCode, stdout: '', stderr: expect.stringContaining(words) });

test('from a script it starts the daemon, prints the answer and leaves nothing behind', async () => {
  const home = quietHome();
  const run = home.nudge(['ask', 'Which', '`$region`?']);
  await expect.poll(home.daemonPid).toBeDefined();
  const panel = await panelOf(home);
  const prompt = await panel.prompt(asking('Which `$region`?'));
  expect(panel.state().sessions).toMatchObject([{ id: `ask-${run.pid}`, name: 'project', state: 'waiting' }]);
  await panel.answer(prompt, { type: 'text', text: 'Zürich\n%s "two"' });
  expect(await run).toMatchObject({ exitCode: 0, stdout: 'Zürich\n%s "two"', stderr: '' });
  expect(listSessionIds(home.paths)).toEqual([]);
});

test('its question is plain text wherever it is told', async () => {
  const home = quietHome();
  const panel = await panelOf(home);
  const run = home.nudge(['ask', 'Delete src/__pycache__ at 2*3*4?\n1) now\n3) rm *.log *.tmp']);
  const prompt = await panel.prompt();
  const { waiting } = JSON.parse((await home.nudge(['status', '--json'])).stdout);
  expect(waiting).toMatchObject([{ text: 'Delete src/__pycache__ at 2*3*4? 1) now 3) rm *.log *.tmp' }]);
  await panel.answer(prompt, { type: 'dismiss' });
  await run;
});

test('two questions in one session each get their own answer, and its note stays', async () => {
  const home = quietHome();
  const panel = await panelOf(home);
  apply(home.paths, 'shop', { type: 'noted', text: 'May I commit?' });
  const first = home.nudge(['ask', 'First?'], { env: { CLAUDE_CODE_SESSION_ID: 'shop' } });
  const second = home.nudge(['ask', '--session', 'shop', '-v or -q?']);
  const [one, two] = [await panel.prompt(asking('First?')), await panel.prompt(asking('-v or -q?'))];
  expect([one.session, two.session]).toEqual(['shop', 'shop']);
  await panel.answer(two, { type: 'dismiss' });
  expect(await second).toMatchObject(failure(130, 'dismissed'));
  await panel.answer(one, { type: 'text', text: 'yes' });
  expect((await first).stdout).toBe('yes');
  expect(readSession(home.paths, 'shop').waits).toMatchObject([{ text: 'May I commit?' }]);
});

test('each way to end without an answer has its exit code, and takes the question away', async () => {
  const home = quietHome();
  const panel = await panelOf(home);
  expect(await home.nudge(['ask', '--timeout', '200ms', 'Late?'])).toMatchObject(failure(124, 'within 200ms'));
  for (const [question, end, expected] of [
    ['Interrupted?', (run) => process.kill(run.pid, 'SIGINT'), failure(130, 'cancelled')],
    ['Killed?', (run) => process.kill(run.pid, 'SIGKILL'), { signal: 'SIGKILL' }],
    ['Paused?', () => home.nudge(['pause']), failure(1, 'paused')],
  ]) {
    const run = home.nudge(['ask', question]);
    await panel.prompt(asking(question));
    await end(run);
    expect(await run).toMatchObject(expected);
    await panel.until(({ prompts, sessions }) => prompts.length + sessions.length === 0);
  }
  await home.nudge(['resume']);
  const run = home.nudge(['ask', 'Stopped?']);
  await panel.prompt(asking('Stopped?'));
  await home.nudge(['daemon', 'stop']);
  expect(await run).toMatchObject(failure(1, 'nudge daemon start'));
  expect(await home.nudge(['ask', 'Still stopped?'])).toMatchObject(failure(1, 'nudge daemon start'));
  expect(home.daemonPid()).toBeUndefined();
});

test('it ends when its parent is killed', async () => {
  const home = quietHome();
  const panel = await panelOf(home);
  const command = [process.execPath, join(dist(), 'cli.js'), 'ask', 'Anyone?'];
  const shell = home.exec('/bin/sh', ['-c', '"$@"; true', 'sh', ...command], { stdio: 'ignore' });
  const { session } = await panel.prompt();
  const pid = readSession(home.paths, session).waits[0].holderPid;
  process.kill(shell.pid, 'SIGKILL');
  await expect.poll(() => isRunning({ pid })).toBe(false);
  expect(listSessionIds(home.paths)).toEqual([]);
});

test.for([
  [[], {}, 2, 'question'],
  [[' '], {}, 2, 'empty'],
  [['--timeout', '300', 'Why?'], {}, 2, 'such as 90s'],
  [['--timout', '5m', 'Why?'], {}, 2, 'unknown option --timout'],
  [['--session', '../up', 'Why?'], {}, 2, 'session id'],
  [['Why?'], { CLAUDE_CODE_SESSION_ID: 'batch', CLAUDE_CODE_SESSION_ATTENDED: '0' }, 1, 'no one attends'],
])('%j with %j exits %i, and asks nobody', async ([args, env, exitCode, words]) => {
  const home = quietHome();
  expect(await home.nudge(['ask', ...args], { env })).toMatchObject(failure(exitCode, words));
  expect([listSessionIds(home.paths), home.daemonPid()]).toEqual([[], undefined]);
});
