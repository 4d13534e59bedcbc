// Pretend Codex sessions with the built hook and daemon.
import { describe, expect, test } from 'vitest';
import { pretendCodex, pretendProcess } from '../../rig/codex-events.ts';
import { DISPLAY_PROGRAMS, startDisplay } from '../../rig/display.ts';
import { has } from '../../rig/needs.ts';
import { panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';
import { backdate, drain, hear, heard } from './listen.ts';

const PUSH = { command: 'git push origin main' };
const TARGET = { questions: [{ question: 'Which target?', options: [{ label: 'Staging' }, { label: 'Production' }] }] };
const shared = (home, env = {}) => pretendProcess(home, { args: ['app-server'], env });
const decisionOf = async (hook) => JSON.parse(await hook).hookSpecificOutput.decision;

function configured(onTestFinished, config = {}) {
  const home = scratchHome({}, onTestFinished);
  home.configure(config);
  return home;
}

describe.concurrent('what no hook of Codex tells', () => {
  test('a failed turn, a late title and the end of the shared process', async ({ onTestFinished }) => {
    const home = configured(onTestFinished);
    const runner = shared(home);
    const [failing, aborted] = [pretendCodex(home, { runner }), pretendCodex(home, { runner })];
    await Promise.all([failing.prompt(), aborted.prompt()]);
    await aborted.permission('Bash', PUSH);
    aborted.event({ type: 'turn_aborted', reason: 'interrupted' });
    failing.event({ type: 'task_complete', error: { message: 'No.', codex_error_info: 'usage_limit_exceeded' } });
    await until(() => failing.nudge() && !aborted.nudge());
    await failing.toolEnded('Bash', { command: 'sleep 60' });
    failing.entitle('Tidy the kitchen');
    await until(() => failing.name() === 'Tidy the kitchen');
    backdate(home, failing.id, 5);
    expect(await hear(home, 'Codex stopped on a usage limit.')).toContain('Tidy the kitchen session');

    // A turn that no prompt began is watched from its first tool call.
    failing.beginTurn();
    await failing.toolEnded('Bash', { command: 'ls' });
    expect(failing.nudge()).toBeUndefined();
    failing.event({ type: 'task_complete', error: { codex_error_info: 'server_overloaded' } });
    await until(() => failing.nudge() === 'Codex stopped on a server error.');

    await runner.kill();
    home.configure({ name: 'Ada' });
    await until(() => !failing.record().origin && !failing.nudge());
  });

  test('a refused question alerts nobody, and an open one has all its reminders', async ({ onTestFinished }) => {
    const home = configured(onTestFinished);
    const session = pretendCodex(home);
    const alerts = () => home.log().filter(({ event, outcome }) => event === 'alert' || outcome.startsWith('alert'));
    await session.prompt();
    session.result('call_1', 'request_user_input is unavailable in Default mode');
    await session.beforeTool('request_user_input', TARGET, { tool_use_id: 'call_1' });
    await until(() => !session.nudge());
    expect(alerts()).toEqual([]);

    await session.beforeTool('request_user_input', TARGET, { tool_use_id: 'call_2' });
    await until(() => alerts().length > 0);
    for (const count of [1, 2]) {
      backdate(home, session.id, 5 * count);
      await hear(home, 'Which target? Staging or Production.', count);
    }
    await session.toolEnded('request_user_input', TARGET);
    expect(session.nudge()).toBeUndefined();
  });

  test("a note in a running turn and a stopped subagent's prompt are not spoken", async ({ onTestFinished }) => {
    const home = configured(onTestFinished);
    const [noting, parent] = [pretendCodex(home), pretendCodex(home)];
    await noting.prompt();
    await home.nudge(['note', 'I need the region'], { env: { CODEX_THREAD_ID: noting.id } });
    const subagent = parent.subagent();
    await parent.permission('Bash', PUSH, subagent.fields);
    subagent.abort();
    for (const { id } of [noting, parent]) backdate(home, id, 6);
    await drain(home);
    expect(home.spoken()).toHaveLength(1);

    // Nothing shows where the person is, so the prompt goes straight to the terminal.
    expect(await parent.permission('Bash', PUSH)).toBe('');
    backdate(home, parent.id, 6);
    await hear(home, 'Codex wants to run git push');
    await until(() => !parent.nudge());
    expect(heard(home, 'git push')).toHaveLength(1);
  });
});

test.skipIf(!has(...DISPLAY_PROGRAMS))(
  'an idle desktop lets a shared session be answered from the panel',
  async ({ onTestFinished }) => {
    const display = await startDisplay();
    onTestFinished(() => display.dispose());
    const home = configured(onTestFinished, { presence: { idleAfter: '1ms' } });
    const panel = await panelOf(home);
    const runner = shared(home, display.env);
    const session = pretendCodex(home, { runner });
    const permission = ({ request }) => request.kind === 'permission';

    await session.prompt('Go on', { approvals_reviewer: 'auto_review' });
    expect([await session.permission('Bash', PUSH), session.nudge()]).toEqual(['', undefined]);
    await session.prompt('Go on', { approvals_reviewer: 'auto_review', approval_policy: 'untrusted' });
    expect([await session.permission('Bash', PUSH), session.nudge()]).toEqual(['', 'Codex wants to run git push.']);

    await session.prompt();
    const patch = '*** Begin Patch\n*** Delete File: a.txt\n*** Add File: b.txt\n+b\n*** End Patch';
    session.script(`await tools.exec_command(${JSON.stringify({ cmd: `apply_patch '${patch}'`, workdir: 'prod' })})`);
    expect(await session.permission('apply_patch', { command: patch }), 'its folder is unknown').toBe('');
    session.script(`await tools.apply_patch(${JSON.stringify(patch)})`);
    const denied = session.permission('apply_patch', { command: patch });
    const first = await panel.prompt(permission);
    expect(first.request).toMatchObject({ detail: { type: 'patch', files: ['a.txt', 'b.txt'], patch }, always: [] });
    expect(first.expiresAt - first.since).toBe(120_000);
    await panel.answer(first, { type: 'deny', reason: 'Keep a.txt' });
    expect(await decisionOf(denied)).toEqual({ behavior: 'deny', message: expect.stringContaining('Keep a.txt') });

    const allowed = session.permission('Bash', PUSH);
    const second = await panel.prompt((prompt) => permission(prompt) && prompt.id !== first.id);
    // With `codex queue` at hand, this holds no hook.
    expect(await session.stop('Shall I wait for it?')).toBe('');
    expect(await panel.answer(second, { type: 'allow', scope: 'session' })).toBeUndefined();
    expect(await decisionOf(allowed)).toEqual({ behavior: 'allow' });
    expect(await decisionOf(session.permission('Bash', { ...PUSH, description: 'Again?' }))).toEqual({
      behavior: 'allow',
    });

    await session.prompt();
    const outlived = session.permission('Bash', { command: 'touch late' });
    const third = await panel.prompt(({ request }) => request.detail?.command === 'touch late');
    await session.stop('I will go on after that.');
    await panel.answer(third, { type: 'dismiss' });
    expect(await outlived).toBe('');
    const replyable = await panel.prompt(({ request }) => request.text === 'Codex wants to run touch late');
    expect(replyable.route).toMatchObject({ via: 'input' });
    await session.prompt();
    expect(session.nudge()).toBeUndefined();

    const older = pretendCodex(home, { runner, version: '0.148.0' });
    await older.prompt();
    const stop = older.stop('Want me to commit this?');
    await panel.answer(await panel.prompt(({ route }) => route?.via === 'hook'), { type: 'text', text: 'Yes' });
    expect(JSON.parse(await stop)).toEqual({ decision: 'block', reason: expect.stringMatching(/\n\nYes$/) });
  },
);
