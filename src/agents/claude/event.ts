// What one of Claude Code's hook payloads means, in no client's own terms.
import { MACHINE_TEXT } from '../../../matcher/transcript/claude.ts';
import type { AgentEvent } from '../../core/events.ts';
import { fingerprint, wordsPrint } from '../../core/fingerprint.ts';
import { asList, asObject, asText, type JsonObject } from '../../system/json.ts';
import type { Env } from '../../system/paths.ts';
import { callOf } from './calls.ts';
import type { RegistryReport } from './registry.ts';
import { isTeammate, teammateDialog } from './teammate.ts';
import { currentTurnText, unansweredTexts } from './transcript.ts';
import { CLAUDE, describeDialog, describeFailure, describeVague } from './wording.ts';

const FORM_CALL = 'form';
const CRON_LISTED_LENGTH = 1000;
/** The client asks for these one after another. A command may be a read-only one, which can be asked beside others. */
const SERIAL_TOOLS = /^(Bash|Edit|MultiEdit|Write|NotebookEdit|AskUserQuestion|ExitPlanMode)$/;
/** The person's words through a channel, and their yes to the sandbox's network dialog. The report counts neither. */
const UNCOUNTED_ANSWER = /^(<channel|The network filter now allows)/;

/** The client's own files, each read only for an event that needs it. */
interface Sources {
  transcript?: string;
  /** The old id of a session that has just moved to the background. */
  movedFrom?: string;
  report(): RegistryReport | undefined;
}

export function readEvent(name: string, payload: JsonObject, env: Env, sources: Sources): AgentEvent | undefined {
  const { transcript, movedFrom, report } = sources;
  const lastText = () => transcript && currentTurnText(transcript);
  const subagent = asText(payload.agent_id);
  const tool = asText(payload.tool_name) ?? '';
  const input = asObject(payload.tool_input);
  switch (name) {
    case 'SessionStart': {
      const hasPast = ['resume', 'fork'].includes(String(payload.source)) && !isTeammate(env);
      const [message, ...earlier] = hasPast && transcript ? unansweredTexts(transcript) : [];
      return { type: 'session-started', compacted: payload.source === 'compact', message, earlier, movedFrom };
    }
    case 'UserPromptSubmit': {
      const prompt = (asText(payload.prompt) ?? '').trim();
      const promptedAt = UNCOUNTED_ANSWER.test(prompt) ? undefined : report()?.promptedAt;
      const wakeUp = MACHINE_TEXT.test(prompt);
      return { type: 'turn-began', input: promptOf(prompt), words: wordsPrint(prompt), wakeUp, promptedAt };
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
      const crons = asList(payload.session_crons).map((cron) => promptOf(asObject(cron).prompt));
      // A teammate's question is for its lead. Only its dialogs need the person.
      if (isTeammate(env)) return { type: 'turn-ended', message: '', crons, goesOn: true };
      // Shells and idle teammates stay listed for ever, so only subagents count.
      const tasks = asList(payload.background_tasks).map(asObject);
      const goesOn = tasks.some(({ type, status }) => type === 'subagent' && status === 'running');
      const mayBeWoken = !payload.stop_hook_active && tasks.some(({ type }) => type === 'teammate');
      // The final message is not yet in the transcript when this hook starts.
      const message = asText(payload.last_assistant_message) ?? lastText();
      return { type: 'turn-ended', message, crons, goesOn, mayBeWoken };
    }
    case 'StopFailure':
      return subagent ? undefined : { type: 'turn-failed', ...describeFailure(payload) };
    case 'PermissionRequest': {
      if (!tool) return undefined;
      const dialog = describeDialog(tool, input, subagent ? { is: 'subagent' } : CLAUDE);
      return {
        type: 'dialog-opened',
        ...dialog,
        call: callOf(tool, input, subagent),
        subagent: subagent ? { id: subagent } : undefined,
        queued: !SERIAL_TOOLS.test(tool) || (tool === 'Bash' && report() !== undefined),
      };
    }
    case 'Notification':
      return readNotification(payload);
    case 'SessionEnd':
      return { type: 'session-ended' };
    default:
      return undefined;
  }
}

function readNotification({ notification_type: type, message }: JsonObject): AgentEvent | undefined {
  const form = { type: 'dialog-opened', call: FORM_CALL, endIsTold: true, queued: true } as const;
  switch (type) {
    case 'worker_permission_prompt':
      return teammateDialog(asText(message));
    case 'elicitation_dialog':
      return { ...form, ...describeVague('form') };
    case 'elicitation_url_dialog':
      return { ...form, ...describeVague('link') };
    case 'elicitation_response':
      return { type: 'dialog-closed', call: FORM_CALL };
    case 'permission_prompt':
      if (/^A sandboxed command/.test(String(message)))
        return { type: 'dialog-opened', ...describeVague('network'), call: 'network', aside: true, queued: true };
      return { type: 'dialog-opened', ...describeVague('permission'), call: '', vague: 'notice' };
    default:
      return undefined;
  }
}

/** A Stop lists only the start of a long cron's text. */
const promptOf = (text: unknown) => fingerprint((asText(text) ?? '').trim().slice(0, CRON_LISTED_LENGTH));
