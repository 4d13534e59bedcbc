import type { AgentEvent } from '../../core/events.ts';
import { isSessionId } from '../../core/session.ts';
import { asList, asObject, asText, type JsonObject } from '../../system/json.ts';
import type { Env, Paths } from '../../system/paths.ts';
import { fingerprint } from '../fingerprint.ts';
import type { Observation } from '../types.ts';
import { answerableDialog, answerableStop } from './request.ts';
import { profileOf, projectOf } from './settings.ts';
import { isTeammate, teammateDialog } from './teammate.ts';
import { currentTurnText } from './transcript.ts';
import { describeDialog, describeFailure } from './wording.ts';

export function observe(payload: JsonObject, env: Env, paths: Paths): Observation | undefined {
  const sessionId = payload.session_id;
  const eventName = asText(payload.hook_event_name);
  if (!isSessionId(sessionId) || !eventName) return undefined;
  const transcript = asText(payload.transcript_path);
  const event = readEvent(eventName, payload, env, () => transcript && currentTurnText(transcript));
  if (!event) return undefined;
  const title = asText(payload.session_title);
  const project = projectOf(payload, env);
  const hasInput = isInTmux(env);
  // Tasks and crons would queue behind a held Stop.
  const isHoldable = !hasInput && [payload.background_tasks, payload.session_crons].flatMap(asList).length === 0;
  const atStop = eventName === 'Stop' && isHoldable ? answerableStop : undefined;
  return {
    sessionId,
    eventName,
    event,
    turnId: asText(payload.prompt_id),
    title: title ? { text: title, byUser: true } : undefined,
    origin: {
      agent: 'claude',
      project,
      hasInput,
      transcript,
      profile: profileOf(env),
    },
    pid: Number(env.CLAUDE_PID) || undefined,
    // A subagent may run in a mode of its own.
    mode: asText(payload.agent_id) ? undefined : asText(payload.permission_mode),
    answerable: eventName === 'PermissionRequest' ? answerableDialog(payload, env, paths) : atStop,
  };
}

/** An editor that was started from a pane passes tmux's variables on to its own terminals and panels. */
function isInTmux({ TMUX, TMUX_PANE, TERM_PROGRAM = 'tmux', CLAUDE_CODE_ENTRYPOINT = 'cli' }: Env): boolean {
  return Boolean(TMUX && TMUX_PANE) && TERM_PROGRAM === 'tmux' && CLAUDE_CODE_ENTRYPOINT === 'cli';
}

const FORM_CALL = 'form';

function readEvent(
  name: string,
  payload: JsonObject,
  env: Env,
  lastText: () => string | undefined,
): AgentEvent | undefined {
  const subagent = asText(payload.agent_id);
  const tool = asText(payload.tool_name) ?? '';
  const input = asObject(payload.tool_input);
  switch (name) {
    case 'SessionStart':
      return { type: 'session-started', compacted: payload.source === 'compact' };
    case 'UserPromptSubmit': {
      const prompt = (asText(payload.prompt) ?? '').trim();
      return { type: 'turn-began', input: fingerprint(prompt), wakeUp: prompt.startsWith('<task-notification>') };
    }
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return {
        type: 'tool-ended',
        call: callOf(tool, input, subagent),
        subagent,
        message: subagent || isTeammate(env) ? undefined : lastText(),
      };
    case 'Stop': {
      if (subagent) return undefined;
      const crons = asList(payload.session_crons).map((cron) =>
        fingerprint((asText(asObject(cron).prompt) ?? '').trim()),
      );
      // A teammate's question is for its lead. Only its dialogs need the person.
      if (isTeammate(env)) return { type: 'turn-ended', message: '', crons, goesOn: true };
      // Shells and idle teammates stay listed for ever, so only subagents count.
      const goesOn = asList(payload.background_tasks)
        .map(asObject)
        .some(({ type, status }) => type === 'subagent' && status === 'running');
      // The final message is not yet in the transcript when this hook starts.
      return { type: 'turn-ended', message: asText(payload.last_assistant_message) ?? lastText(), crons, goesOn };
    }
    case 'StopFailure':
      return subagent ? undefined : { type: 'turn-failed', text: describeFailure(asText(payload.error)) };
    case 'PermissionRequest': {
      if (!tool) return undefined;
      const dialog = describeDialog(tool, input, subagent ? 'A subagent' : 'Claude');
      return {
        type: 'dialog-opened',
        ...dialog,
        call: callOf(tool, input, subagent),
        subagent: subagent ? { id: subagent } : undefined,
      };
    }
    case 'Notification':
      if (payload.notification_type === 'worker_permission_prompt') return teammateDialog(asText(payload.message));
      if (payload.notification_type === 'elicitation_response') return { type: 'dialog-closed', call: FORM_CALL };
      if (payload.notification_type !== 'elicitation_dialog') return undefined;
      return {
        type: 'dialog-opened',
        form: 'form',
        text: 'Claude has a form for you to fill in.',
        call: FORM_CALL,
        endIsTold: true,
      };
    case 'SessionEnd':
      return { type: 'session-ended' };
    default:
      return undefined;
  }
}

/** PermissionRequest has no tool use id, and a call's input differs between events. These fields do not. */
function callOf(tool: string, input: JsonObject, subagent: string | undefined): string {
  const subject = [input.command, input.file_path, input.notebook_path, input.path, input.url].find(asText);
  return fingerprint(`${subagent ?? ''}\n${tool}\n${(asText(subject) ?? '').trim()}`);
}
