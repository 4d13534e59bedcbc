// Pretend clients. Each turns an event of the model into what the real one writes, and the payload that it sends.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { replaceFile } from '../../src/system/files.ts';
import { writeWithFolders } from '../rig/home.ts';

const CRON = 'Check the build';
const WAKE_UP = '<task-notification>\n<status>completed</status>\n</task-notification>';
const messageOf = ({ asks }) => (asks ? `Should I merge ${asks}?` : 'The work is done and the tests pass.');

function callOf({ tool = 'Bash', key, closes, subagent }) {
  const word = key ?? closes ?? 'ls';
  const options = [{ label: 'Yes' }, { label: 'No' }];
  const input = {
    Bash: { command: `${word} --all` },
    AskUserQuestion: { questions: [{ question: `Which ${word}?`, options }] },
    ExitPlanMode: { plan: `Build ${word}.` },
  }[tool];
  return { tool_name: tool, tool_input: input, agent_id: subagent };
}

function transcriptAt(file, clock) {
  writeWithFolders(file, '');
  return (record) =>
    appendFileSync(file, `${JSON.stringify({ timestamp: new Date(clock.now()).toISOString(), ...record })}\n`);
}

/** Without `hasRegistry` it is a client that does not report what it is doing. */
export function claude({ id, project, profile, clock, hasRegistry }) {
  const child = spawn('cat', { stdio: ['pipe', 'ignore', 'ignore'] });
  const exited = once(child, 'exit');
  const transcript = `${profile}/projects/all/${id}.jsonl`;
  const append = transcriptAt(transcript, clock);
  const say = (role, text) =>
    append({ type: role, uuid: randomUUID(), message: { id: randomUUID(), role, content: [{ type: 'text', text }] } });
  let entry = { sessionId: id };
  /** A status keeps its time for as long as it lasts. */
  function report(status, fields = {}) {
    const statusUpdatedAt = status === entry.status ? entry.statusUpdatedAt : clock.now();
    entry = { ...entry, status, statusUpdatedAt, waitingFor: undefined, ...fields };
    if (hasRegistry) replaceFile(`${profile}/sessions/${child.pid}.json`, JSON.stringify(entry));
  }
  let statusBeforeDialog;
  let hiddenDialog;
  function show({ isForm }) {
    statusBeforeDialog = entry.status;
    report('waiting', { waitingFor: isForm ? 'input needed' : 'permission prompt' });
  }
  function dialogClosed() {
    hiddenDialog = undefined;
    if (entry.status === 'waiting') report(statusBeforeDialog);
  }
  let turn;

  function hookOf(event) {
    switch (event.is) {
      case 'start':
        return ['SessionStart', { source: 'startup' }];
      case 'prompt':
      case 'wake': {
        const prompt = event.is === 'prompt' ? 'Go on' : event.byCron ? CRON : WAKE_UP;
        turn = randomUUID();
        report('busy', event.is === 'prompt' ? { promptedAt: clock.now() } : {});
        say('user', prompt);
        return ['UserPromptSubmit', { prompt }];
      }
      case 'tool':
        if (event.subagent) dialogClosed();
        else report('busy');
        if (!event.subagent) say('assistant', event.asks ? messageOf(event) : 'Reading the code now.');
        return [event.fails ? 'PostToolUseFailure' : 'PostToolUse', callOf(event)];
      case 'screen':
        return ['PreToolUse', callOf(event)];
      case 'dialog':
        if (event.subagent) hiddenDialog = event;
        else show(event);
        if (event.isForm) return ['Notification', { notification_type: 'elicitation_dialog' }];
        return ['PermissionRequest', callOf(event)];
      case 'closed':
        dialogClosed();
        return ['Notification', { notification_type: 'elicitation_response' }];
      case 'stop': {
        const session_crons = event.isHeldOpen ? [] : [{ prompt: CRON }];
        return ['Stop', { last_assistant_message: messageOf(event), background_tasks: [], session_crons }];
      }
      case 'failure':
        return ['StopFailure', { error: 'rate_limit' }];
      case 'interrupt':
        say('user', '[Request interrupted by user for tool use]');
        report('idle');
        return [];
      case 'end':
        return ['SessionEnd', { reason: 'prompt_input_exit' }];
      default:
        return [];
    }
  }

  return {
    agent: 'claude',
    reports: { work: hasRegistry, dialogs: hasRegistry },
    env: {
      CLAUDE_CODE_SESSION_ID: id,
      CLAUDE_CODE_SESSION_ATTENDED: '1',
      CLAUDE_PID: String(child.pid),
      CLAUDE_PROJECT_DIR: project,
      CLAUDE_CONFIG_DIR: profile,
    },
    payloadOf(event) {
      const [name, fields] = hookOf(event);
      const common = { session_id: id, transcript_path: transcript, cwd: project, prompt_id: turn };
      return name && { ...common, hook_event_name: name, ...fields };
    },
    /** A subagent's dialog is shown only once its hook has let go. */
    hookLetGo: (event) => event === hiddenDialog && show(event),
    dialogClosed,
    turnEnded: () => report('idle'),
    turnGoesOn: () => report('busy'),
    exit: () => child.kill('SIGKILL') && exited,
  };
}

/** Its process is the soak's own, which the hook finds above the launcher. This version takes replies through Stop. */
export function codex({ id, project, profile, clock }) {
  const rollout = `${profile}/sessions/2026/01/02/rollout-2026-01-02T09-00-00-${id}.jsonl`;
  const append = transcriptAt(rollout, clock);
  append({ type: 'session_meta', payload: { id, originator: 'codex-tui', cli_version: '0.148.0' } });
  let turn;
  const tell = (type) => append({ type: 'event_msg', payload: { type, turn_id: turn } });

  function hookOf(event) {
    if (event.is === 'prompt') {
      turn = randomUUID();
      tell('task_started');
      append({ type: 'turn_context', payload: { approval_policy: 'on-request', approvals_reviewer: 'user' } });
    }
    if (event.is === 'interrupt') tell('turn_aborted');
    const hooks = {
      start: ['SessionStart', { source: 'startup' }],
      prompt: ['UserPromptSubmit', { prompt: 'Go on' }],
      tool: ['PostToolUse', callOf(event)],
      screen: ['PreToolUse', callOf(event)],
      dialog: ['PermissionRequest', callOf(event)],
      stop: ['Stop', { last_assistant_message: messageOf(event) }],
      interrupt: ['Interrupt', {}],
      end: ['SessionEnd', {}],
    };
    return hooks[event.is] ?? [];
  }

  return {
    agent: 'codex',
    reports: { work: true, dialogs: false },
    env: { CODEX_SESSION_ID: id, CODEX_HOME: profile },
    payloadOf(event) {
      const [name, fields] = hookOf(event);
      const common = { session_id: id, transcript_path: rollout, cwd: project, turn_id: turn };
      return name && { ...common, hook_event_name: name, ...fields };
    },
    hookLetGo() {},
    dialogClosed() {},
    turnEnded: () => tell('task_complete'),
    turnGoesOn() {},
    exit() {},
  };
}
