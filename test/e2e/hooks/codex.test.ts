// Codex's payloads through the built hook, with no daemon.
import { existsSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { nudgeCommand, ruleFile, ruleLines } from '../../../src/agents/codex/install-rule.ts';
import { isScripted } from '../../../src/agents/codex/runner.ts';
import { CODEX, describeApproval, describeFailure } from '../../../src/agents/codex/wording.ts';
import { askPsForCommandLine } from '../../../src/system/command-line.ts';
import { pretendCodex, pretendProcess } from '../../rig/codex-events.ts';
import { pretendSession } from '../../rig/events.ts';
import { writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';

const PUSH = { command: 'git push origin main' };

function offline(onTestFinished) {
  const home = scratchHome({}, onTestFinished);
  writeWithFolders(home.paths.stoppedFile, '');
  return home;
}

describe.concurrent('a Codex session', () => {
  test('waits on a question under its latest title, until it is answered or ends', async ({ onTestFinished }) => {
    const home = offline(onTestFinished);
    const session = pretendCodex(home, { runner: pretendProcess(home, { env: { TMUX_PANE: '%4' } }) });
    const printed = [await session.start(), await session.prompt()];
    session.entitle('First thoughts');
    session.entitle('Fix the login redirect bug');
    pretendCodex(home).entitle(`About ${session.id}`);
    printed.push(await session.stop('Want me to commit this?'));
    expect([session.nudge(), session.name()]).toEqual(['Want me to commit this?', 'Fix the login redirect']);
    expect(session.record().origin).toMatchObject({
      process: { pid: session.runner.pid },
      program: session.runner.program,
      profile: session.profile,
      hasInput: true,
      env: { TMUX_PANE: '%4' },
    });
    printed.push(await session.prompt());
    expect(session.nudge()).toBeUndefined();
    printed.push(await session.stop('Shall I push?'), await session.send('SessionEnd'));
    expect(session.nudge()).toBeUndefined();
    expect(printed.join('')).toBe('');
  });

  test("on a shared process takes none of the first terminal's variables", async ({ onTestFinished }) => {
    const home = offline(onTestFinished);
    const env = { TMUX: '/s,1,0', TMUX_PANE: '%1', WINDOWID: '7', SQUAWK_ENABLE: '0', DISPLAY: ':77' };
    const runner = pretendProcess(home, { args: ['app-server', '--managed-daemon'], env });
    const session = pretendCodex(home, { runner, originator: 'codex_vscode' });
    await session.stop('Want me to commit this?');
    const { origin } = session.record();
    expect(session.nudge()).toBe('Want me to commit this?');
    expect([origin.shared, origin.process, origin.server.pid]).toEqual([true, undefined, runner.pid]);
    expect(Object.keys(origin.env).sort()).toEqual(['DISPLAY', 'LANG', 'PATH', 'TMPDIR']);
    expect(askPsForCommandLine(runner.pid).args).toEqual(['-s', '--', 'app-server', '--managed-daemon']);
  });

  test('under `codex exec` writes nothing, and keeps no note', async ({ onTestFinished }) => {
    const home = offline(onTestFinished);
    const session = pretendCodex(home, { runner: pretendProcess(home, { args: ['exec'] }), originator: 'codex_exec' });
    await session.permission('Bash', PUSH);
    await session.stop('Want me to commit this?');
    await pretendCodex(home).send('Stop', { transcript_path: null, last_assistant_message: 'Shall I push?' });
    const { stdout } = await home.nudge(['note', 'Which region?'], { env: { CODEX_SESSION_ID: session.id } });
    expect(stdout).toMatch(/not kept/);
    expect([home.paths.records, home.paths.nudges, home.paths.logFile].filter(existsSync)).toEqual([]);
  });

  test("ends a prompt at its call's end or at Esc, and keeps a subagent's", async ({ onTestFinished }) => {
    const session = pretendCodex(offline(onTestFinished));
    const patch = '*** Begin Patch\n*** Add File: docs/notes.txt\n+hello\n*** End Patch';
    await session.prompt();
    await session.permission('apply_patch', { command: patch });
    expect(session.nudge()).toMatch(/^Codex wants to edit notes/);
    await session.toolEnded('apply_patch', { command: `${patch}\n` });
    expect(session.nudge()).toBeUndefined();

    const { fields } = session.subagent();
    await session.permission('Bash', { ...PUSH, description: 'May I?' });
    await session.permission('Bash', PUSH, fields);
    await session.send('Interrupt');
    await session.send('UserPromptSubmit', { prompt: 'A task', ...fields });
    expect(session.record().waits.map(({ text }) => text)).toEqual(['A subagent wants to run git push.']);
    expect(session.record()).toMatchObject({ origin: { transcript: session.rollout }, turn: { ended: true } });
    await session.toolEnded('Bash', PUSH, fields);
    expect(session.nudge()).toBeUndefined();
  });

  test('has not finished while a subagent of the turn runs', async ({ onTestFinished }) => {
    const home = offline(onTestFinished);
    home.configure({ alerts: { finished: true } });
    const session = pretendCodex(home);
    async function finishAfter(...activities) {
      await session.prompt();
      for (const [kind, agent_thread_id] of activities)
        session.event({ type: 'item_completed', item: { type: 'SubAgentActivity', kind, agent_thread_id } });
      await session.stop('That is all.');
      return session.record().lastTurn.finished?.preview;
    }
    expect(await finishAfter(['started', 'a'], ['started', 'b'], ['completed', 'b'])).toBeUndefined();
    expect(await finishAfter(['started', 'c'], ['completed', 'c'])).toBe('That is all.');
  });

  test('keeps a question that was asked on the way past the end of the turn', async ({ onTestFinished }) => {
    const session = pretendCodex(offline(onTestFinished));
    const input = { questions: [{ title: 'Which colour?', options: ['Red', 'Blue'] }] };
    await session.prompt();
    await session.beforeTool('request_user_input_async', input);
    await session.toolEnded('request_user_input_async', input);
    await session.stop('All done.');
    await session.toolEnded('Bash', { command: 'sleep 60' });
    expect(session.nudge()).toBe('Which colour? Red or Blue.');
    expect(session.record().lastTurn.message.text).toBe('All done.\n\nWhich colour? Red or Blue.');
    await session.prompt('Blue');
    expect(session.nudge()).toBeUndefined();
  });

  test('holds back a question that is the first sign of a turn', async ({ onTestFinished }) => {
    const session = pretendCodex(offline(onTestFinished));
    const input = { questions: [{ title: 'Which colour?', options: ['Red', 'Blue'] }] };
    await session.prompt();
    await session.stop('One part is done.');
    session.beginTurn();
    await session.beforeTool('request_user_input_async', input);
    await session.toolEnded('request_user_input_async', input);
    expect(session.record().waits).toMatchObject([{ phase: 'staged' }]);
  });

  test('is told of notes only where the sandbox lets them out', async ({ onTestFinished }) => {
    const home = offline(onTestFinished);
    const session = pretendCodex(home);
    expect(await session.start()).toBe('');
    writeWithFolders(ruleFile(home.env), `${ruleLines(home.paths).join('\r\n')}\r\n`);
    expect(JSON.parse(await session.start()).hookSpecificOutput).toEqual({
      hookEventName: 'SessionStart',
      additionalContext: expect.stringContaining(`run: ${nudgeCommand(home.paths)} note '`),
    });
  });

  test.for([
    ['Shall I push?', 'Which region?'],
    ['All done.', undefined],
  ])('whose record was lost takes a note, and ends on %j', async ([message, expected], { onTestFinished }) => {
    const home = offline(onTestFinished);
    const session = pretendCodex(home);
    await session.prompt();
    rmSync(home.paths.records, { recursive: true });
    await session.runner.run(`CODEX_SESSION_ID=${session.id} ${nudgeCommand(home.paths)} note Which region?`);
    expect(session.nudge()).toBe('Which region?');
    await session.toolEnded('Bash', { command: 'nudge note' });
    await session.stop(message);
    expect(session.nudge()).toBe(expected);
  });

  test('that a script has resumed keeps no note', async ({ onTestFinished }) => {
    const home = offline(onTestFinished);
    const { id, runner } = pretendCodex(home, { runner: pretendProcess(home, { args: ['exec', 'resume'] }) });
    expect(await runner.run(`CODEX_SESSION_ID=${id} ${nudgeCommand(home.paths)} note Why?`)).toMatch(/not kept/);
  });

  test('gets the note of its own shell, whichever agent started which', async ({ onTestFinished }) => {
    const home = offline(onTestFinished);
    const [codex, claude] = [pretendCodex(home), pretendSession(home)];
    const both = `CODEX_SESSION_ID=${codex.id} CODEX_THREAD_ID=a-subagent CLAUDE_CODE_SESSION_ID=${claude.id}`;
    const nudge = nudgeCommand(home.paths);
    await codex.prompt();
    await claude.prompt('Go on');
    await codex.runner.run(`${both} ${nudge} note From Codex`);
    await codex.runner.run(`${both} CLAUDE_PID=$$ ${nudge} note From Claude`);
    expect([codex.nudge(), claude.nudge()]).toEqual(['From Codex', 'From Claude']);
  });
});

test.each([
  ['exec hi', undefined, true],
  ['-c model=x e hi', undefined, true],
  ['exec resume --last', 'codex-tui', true],
  ['--new-flag value exec hi', 'codex_exec', true],
  ['mcp-server', 'codex_cli_rs', true],
  ['resume --last', 'codex_exec', false],
  ['-p exec', undefined, false],
  ['review this file', 'codex-tui', false],
])('`codex %s`, begun by %s: scripted is %s', (line, originator, expected) => {
  expect(isScripted({ args: line.split(' '), shared: false }, originator)).toBe(expected);
});

test.each([
  ['Bash', { command: 'TOKEN=s3cret curl https://example.com' }, 'run curl'],
  ['Bash', { command: 'npm i', description: 'network-access http://me:s3cret@localhost:80' }, 'connect to localhost'],
  [
    'apply_patch',
    { command: '*** Update File: a/one\n*** Move to: two\n+*** Add File: x' },
    'edit one and 1 more file',
  ],
  ['mcp__demo__save_note', { text: 's3cret' }, 'use save note from demo'],
])('%s is spoken without its secrets', (tool, input, words) => {
  expect(describeApproval(tool, input, CODEX).text).toBe(`Codex wants to ${words}.`);
});

test.each([
  ['usage_limit_exceeded', '', 'a usage limit'],
  ['context_window_exceeded', '', 'a full context window'],
  [{ response_too_many_failed_attempts: { http_status_code: 429 } }, '', 'a rate limit'],
  [{ response_stream_disconnected: { http_status_code: null } }, '', 'a lost connection'],
  ['other', 'unexpected status 401 Unauthorized: bad key sk-1', 'a sign-in error'],
  ['other', '{"error":{"type":"invalid_request_error","message":"prompt is too long"}}', 'a prompt that is too long'],
  ['other', '{"error":{"type":"invalid_request_error","message":"malformed"}}', 'a refused request'],
  [{ http_connection_failed: { http_status_code: 413 } }, '', 'a request that is too large'],
  [null, 'anything', 'an error'],
])('the failure %j names its cause', (info, message, cause) => {
  expect(describeFailure({ codex_error_info: info, message }).text).toBe(`Codex stopped on ${cause}.`);
});
