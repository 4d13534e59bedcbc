// Pretend Codex sessions in a scratch HOME. Their events go through the real launcher and the built hook.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSession } from '../../src/store/store.ts';
import { shellQuote } from '../../src/system/shell-quote.ts';
import { readOr, writeWithFolders } from './home.ts';
import { until } from './until.ts';

/** A shell under Codex's name and with these arguments, since the hook reads both from its parent. */
export function pretendProcess(home, { args = [], env = {} } = {}) {
  home.installLauncher();
  const program = join(home.root, 'codex');
  if (!existsSync(program)) copyFileSync('/bin/sh', program);
  const child = spawn(program, ['-s', '--', ...args], {
    cwd: home.project,
    env: { ...home.env, ...env },
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const exited = once(child, 'exit');
  const self = {
    pid: child.pid,
    program,
    /** Runs a shell line below it, and resolves with all that the line printed. */
    async run(line, input = '') {
      const file = join(home.root, randomUUID());
      writeFileSync(`${file}.in`, input);
      const script = `${line} < "$0.in" > "$0.part" 2>&1; mv "$0.part" "$0"`;
      child.stdin.write(`sh -c ${shellQuote(script)} ${shellQuote(file)} &\n`);
      await until(() => existsSync(file));
      return readOr(file);
    },
    async kill() {
      child.kill('SIGKILL');
      await exited;
    },
  };
  home.onDispose(self.kill);
  return self;
}

export function pretendCodex(
  home,
  { runner = pretendProcess(home), originator = 'codex-tui', version = '0.177.3' } = {},
) {
  const id = randomUUID();
  const profile = join(home.home, '.codex');
  let turnId;

  const append = (file, type, payload) =>
    appendFileSync(file, `${JSON.stringify({ timestamp: new Date().toISOString(), ordinal: 0, type, payload })}\n`);
  function newRollout(thread) {
    const file = join(profile, `sessions/2026/01/02/rollout-2026-01-02T03-04-05-${thread}.jsonl`);
    writeWithFolders(file, '');
    const base_instructions = { text: 'Be helpful. '.repeat(2000) };
    append(file, 'session_meta', { id: thread, originator, cli_version: version, base_instructions });
    return file;
  }
  const rollout = newRollout(id);
  const context = (settings) => ({ approval_policy: 'on-request', approvals_reviewer: 'user', ...settings });

  function send(event, fields = {}) {
    const payload = { session_id: id, turn_id: turnId, transcript_path: rollout, cwd: home.project };
    const input = JSON.stringify({ ...payload, hook_event_name: event, ...fields });
    return runner.run(`${shellQuote(home.paths.launcher)} codex`, input);
  }
  const call = (event) => (tool, input, fields) => send(event, { tool_name: tool, tool_input: input, ...fields });

  const self = {
    id,
    runner,
    rollout,
    profile,
    send,
    start: () => send('SessionStart', { source: 'startup', turn_id: undefined }),
    /** A turn with no hook, as when Codex goes on by itself. */
    beginTurn({ mode = 'default', ...settings } = {}) {
      turnId = randomUUID();
      self.event({ type: 'task_started', collaboration_mode_kind: mode });
      append(rollout, 'turn_context', context(settings));
    },
    prompt(prompt = 'Go on', settings = {}) {
      self.beginTurn(settings);
      return send('UserPromptSubmit', { prompt });
    },
    beforeTool: call('PreToolUse'),
    permission: call('PermissionRequest'),
    toolEnded: call('PostToolUse'),
    async stop(message) {
      const output = await send('Stop', { stop_hook_active: false, last_assistant_message: message });
      if (!output) self.event({ type: 'task_complete', last_agent_message: message });
      return output;
    },
    /** The fields that a subagent's events add. */
    subagent() {
      const thread = randomUUID();
      const file = newRollout(thread);
      append(file, 'turn_context', context());
      const fields = { agent_id: thread, transcript_path: file, turn_id: randomUUID() };
      return { fields, abort: () => append(file, 'event_msg', { type: 'turn_aborted' }) };
    },

    // What Codex writes with no hook.
    event: (payload) => append(rollout, 'event_msg', { ...payload, turn_id: turnId }),
    script: (input) => append(rollout, 'response_item', { type: 'custom_tool_call', name: 'exec', input }),
    result: (callId, output) =>
      append(rollout, 'response_item', { type: 'function_call_output', call_id: callId, output }),
    entitle: (title) =>
      appendFileSync(join(profile, 'session_index.jsonl'), `${JSON.stringify({ id, thread_name: title })}\n`),

    record: () => readSession(home.paths, id),
    nudge: () => readOr(`${home.paths.nudges}/${id}`, null)?.trimEnd(),
    name: () => readOr(`${home.paths.nudges}/${id}.name`).trimEnd(),
  };
  return self;
}
