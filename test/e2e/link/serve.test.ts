import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readSession } from '../../../src/store/store.ts';
import { decisionOf, pretendSession } from '../../rig/events.ts';
import { writeWithFolders } from '../../rig/home.ts';
import { linkHomes, linkState, serveCommand } from '../../rig/link.ts';
import { panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';
import { startWebhook } from '../push/servers.ts';

const SSH = { SSH_CONNECTION: '127.0.0.1 50000 127.0.0.1 22' };

test('every kind of answer and command reaches a session through a link', async () => {
  const [desk, box] = [scratchHome(), scratchHome()];
  box.configure();
  await linkHomes(desk, { box });
  const [panel, session] = [await panelOf(desk), pretendSession(box, { env: SSH })];
  const id = `box/${session.id}`;
  const answered = new Set();
  async function answer(how) {
    const prompt = await panel.prompt((each) => !answered.has(each.id));
    answered.add(prompt.id);
    expect(await panel.answer(prompt, typeof how === 'function' ? how(prompt.request) : how)).toBeUndefined();
  }
  async function decide(tool, input, how, fields = {}) {
    const hook = session.holdPermission(tool, input, fields);
    await answer(how);
    return decisionOf(hook);
  }

  await session.prompt('Fix the login');
  const [allowed, make] = [{ behavior: 'allow' }, { command: 'make' }];
  expect(await decide('Bash', make, { type: 'deny', reason: 'Not yet' })).toMatchObject({
    message: expect.stringContaining('Not yet'),
  });
  expect(await decide('Bash', make, { type: 'allow', scope: 'session' })).toMatchObject(allowed);
  expect(await decisionOf(session.holdPermission('Bash', make))).toMatchObject(allowed);
  const rules = [{ toolName: 'Bash', ruleContent: 'touch a' }];
  const suggestion = { type: 'addRules', rules, behavior: 'allow', destination: 'localSettings' };
  const always = session.holdPermission('Bash', { command: 'touch a' }, { permission_suggestions: [suggestion] });
  const saved = answer({ type: 'always', index: 0 });
  expect(await decisionOf(always)).toMatchObject({ updatedPermissions: [{ rules }] });
  writeWithFolders(join(box.project, '.claude/settings.local.json'), '{"permissions":{"allow":["Bash(touch a)"]}}');
  await saved;
  const permission_suggestions = [{ type: 'setMode', mode: 'acceptEdits', destination: 'session' }];
  const offer = ({ offers }) => ({ type: 'offer', id: offers[0].id });
  const write = { file_path: join(box.project, 'a'), content: 'a' };
  expect(await decide('Write', write, offer, { permission_suggestions })).toMatchObject({
    updatedPermissions: permission_suggestions,
  });
  const questions = [{ question: 'Store?', options: [{ label: 'SQL' }, { label: 'Redis' }], multiSelect: false }];
  expect(await decide('AskUserQuestion', { questions }, { type: 'choices', choices: [['Redis']] })).toMatchObject({
    updatedInput: { answers: { 'Store?': 'Redis' } },
  });
  const approve = ({ modes }) => ({ type: 'approve-plan', mode: modes[0].id });
  expect(await decide('ExitPlanMode', { plan: '# Plan' }, approve)).toMatchObject(allowed);
  const ask = box.nudge(['ask', 'Which region?'], { env: session.env });
  await answer({ type: 'text', text: 'North' });
  expect((await ask).stdout).toContain('North');
  const dismissed = session.holdPermission('Bash', { command: 'ls' });
  await answer({ type: 'dismiss' });
  expect((await dismissed).stdout).toBe('');

  const said = (type, block) =>
    session.append({ type, uuid: type, message: { id: type, role: type, content: [block] } });
  said('assistant', { type: 'tool_use', id: 'call', name: 'Bash', input: { command: 'ls' } });
  said('user', { type: 'tool_result', tool_use_id: 'call', content: 'login.ts' });
  const { items } = await panel.call('conversation', id);
  expect(items[0]).toMatchObject({ kind: 'prompt', text: 'Fix the login' });
  expect(await panel.call('toolCall', id, items.at(-1).id)).toMatchObject({ output: { start: 'login.ts' } });

  // The desk cannot tell where the person is, so it lets the hook go. The terminal is not asked to notify.
  expect((await session.holdStop('Shall I commit?')).stdout).toBe('');
  const act = async (action) => expect(await panel.act({ session: id, ...action })).toBeUndefined();
  await act({ do: 'rename', name: 'Login' });
  await act({ do: 'snooze', minutes: 5 });
  expect((await box.nudge(['status'])).stdout).toMatch(/Login[\s\S]*snoozed/i);
  await act({ do: 'clear' });
  expect(session.nudge()).toBeUndefined();
  await act({ do: 'end' });
  await panel.until(({ sessions }) => sessions.length === 0);
});

test('two machines that link to each other speak each wait once, and a frozen one is stood in for', async () => {
  const [a, b] = [scratchHome(), scratchHome()];
  const schedule = ['200ms'];
  a.configure({ schedule, links: { b: { command: serveCommand(b) } } });
  b.configure({ schedule, links: { a: { command: serveCommand(a) } } });
  const [onA, onB] = [pretendSession(a), pretendSession(b)];
  await a.nudge(['daemon', 'start']);
  await until(() => linkState(a, 'b') === 'up' && linkState(b, 'a') === 'up');
  const ask = async (session, question) => {
    await session.prompt('Go on');
    await session.stop(question);
    await until(() => !session.nudge());
  };
  const heard = () => [a, b].map((home) => home.spoken().map((line) => /Shall I (\w+)/.exec(line)[1]));

  await Promise.all([ask(onA, 'Shall I commit?'), ask(onB, 'Shall I deploy?')]);
  process.kill(a.daemonPid(), 'SIGSTOP');
  await ask(onB, 'Shall I merge?');
  process.kill(a.daemonPid(), 'SIGCONT');
  await until(() =>
    b
      .log()
      .findLast(({ event }) => event === 'lead')
      .outcome.startsWith('a linked'),
  );
  await ask(onB, 'Shall I push?');
  expect(heard()).toEqual([
    ['deploy', 'push'],
    ['commit', 'merge'],
  ]);
  await Promise.all([a, b].map((home) => home.nudge(['daemon', 'stop'])));
});

test('a prompt that the desk has pushed is not pushed again by the machine that takes over', async () => {
  const [desk, box] = [scratchHome(), scratchHome()];
  const { url, requests } = await startWebhook(onTestFinished);
  const away = { push: { webhook: { url } }, presence: { idleAfter: '1ms' } };
  box.configure(away);
  await linkHomes(desk, { box }, away);
  const [first, second] = [pretendSession(box), pretendSession(box)];
  await first.permission('Bash', { command: 'make' });
  await until(() => readSession(box.paths, first.id).marks.pushed);
  await desk.nudge(['daemon', 'stop']);
  await second.permission('Bash', { command: 'ls' });
  await until(() => readSession(box.paths, second.id).marks.pushed);
  const pushedBy = (home) => home.log().flatMap(({ event, session }) => (event === 'push' ? session : []));
  // The log's line follows the record's mark.
  await until(() => pushedBy(box).includes(second.id));
  expect([pushedBy(desk), pushedBy(box), requests.length]).toEqual([[`box/${first.id}`], [second.id], 2]);
});

test("it refuses an agent and a stopped daemon, and serves a desk that an agent's hook has started", async () => {
  const [desk, box] = [scratchHome(), scratchHome()];
  const session = pretendSession(desk);
  const client = join(desk.root, 'codex');
  symlinkSync('/bin/bash', client);
  const below = (command, options = {}) => desk.exec(client, ['-c', '"$@"; exit $?', '-', ...command], options);
  const refusal = (words) => ({ exitCode: 1, stdout: '', stderr: expect.stringContaining(words) });
  expect(await below(serveCommand(box))).toMatchObject(refusal('only a person'));

  desk.configure({ links: { box: { command: serveCommand(box) } } });
  const input = JSON.stringify(
    session.payload('PermissionRequest', { tool_name: 'Bash', tool_input: { command: 'ls' } }),
  );
  const held = below([desk.paths.launcher, 'claude'], { env: session.env, input });
  expect(await until(() => linkState(desk, 'box'))).toBe('up');
  await desk.nudge(['daemon', 'stop']);
  await held;

  expect((await box.nudge(['daemon', 'stop'])).stdout).toContain('has stopped');
  expect(await box.nudge(['link', 'serve'])).toMatchObject(refusal('told to stop'));
});
