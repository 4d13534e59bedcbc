import { MAX_LINE_LENGTH } from '../limits.ts';
import { type Fields, fieldsOf, isCut, parseRecord, timeOf } from './json.ts';
import type { Line, TranscriptEntry } from './types.ts';

const OTHER: TranscriptEntry = { kind: 'other' };
const UNSURE: TranscriptEntry = { kind: 'other', isUnsure: true };

/** Records that may be all that a session's file holds, before the first prompt. */
const BOOKKEEPING: readonly unknown[] = [
  'agent-name',
  'ai-title',
  'custom-title',
  'file-history-snapshot',
  'last-prompt',
  'permission-mode',
  'queue-operation',
];

/** How a message from a finished task, another session or a teammate starts. */
export const MACHINE_TEXT =
  /^(Another Claude session sent a message:\s*)?<(task-notification|cross-session-message|teammate-message)\b/;

/** Starts of user records that ask the model nothing: commands such as /model, and what older clients left unflagged. */
const CLIENT_TEXTS = [
  '<command-name>',
  '<local-command-',
  '<user-memory-input>',
  'Caveat: The messages below were generated',
  'This session is being continued from a previous conversation',
];

/** Claude Code's session files. */
export function readClaudeLine(line: Line): TranscriptEntry | undefined {
  if (isPlainlyOther(line)) return isOwnHead(line.head) ? OTHER : UNSURE;
  if (line.length > MAX_LINE_LENGTH) return isCut(line) ? undefined : readHead(line.head);
  const record = parseRecord(line.text());
  return record && readRecord(record);
}

/**
 * Recognises tool calls and bookkeeping by the line's head, so most of a transcript is never parsed. No message can
 * imitate these keys, because a quote inside a JSON string is escaped. A record with another layout is parsed.
 */
function isPlainlyOther({ head }: Line): boolean {
  if (head.includes('}\r{')) return false; // Many records with bare CR between them, which the parser refuses.
  if (head.startsWith('{"type":"')) {
    const type = head.slice(9, head.indexOf('"', 9));
    if (!['user', 'assistant', 'attachment', 'system'].includes(type)) return head.includes('"sessionId":');
  }
  if (head.includes('"content":[{"tool_use_id":') || head.includes('"content":[{"type":"tool_result"')) {
    // A dialog's answer counts as a prompt. Its `answers` key may lie past the head, so its first words count too.
    return !head.includes('"answers":') && !head.includes('"User has answered');
  }
  if (head.includes('"attachment":{"type":"')) return !head.includes('"queued_command"');
  return head.includes('"content":[{"type":"tool_use"') && !head.includes('"type":"text"');
}

function isOwnHead(head: string): boolean {
  if (head.startsWith('{"type":"') && BOOKKEEPING.includes(head.slice(9, head.indexOf('"', 9)))) return true;
  return head.includes('"isSidechain":');
}

/** Many logs have a `type` and a `uuid` or a `sessionId`, so a record that is no message needs more than those. */
function isOwnRecord(record: Fields): boolean {
  if (record.type === 'summary') return 'leafUuid' in record;
  return 'isSidechain' in record || BOOKKEEPING.includes(record.type);
}

/** A prompt with pasted images can be over the limit, and must still count as a prompt. */
function readHead(head: string): TranscriptEntry | undefined {
  if (/"isSidechain":\s*true|"(?:tool_use_id|tool_result|tool_use|thinking|progress)"/.test(head)) {
    return isOwnHead(head) ? OTHER : UNSURE;
  }
  if (/"(?:role|type)":\s*"assistant"/.test(head)) return { kind: 'too-long' };
  return /"(?:role|type)":\s*"(?:user|queued_command)"/.test(head) ? { kind: 'prompt' } : undefined;
}

function readRecord(record: Fields): TranscriptEntry | undefined {
  const { content } = fieldsOf(record.message);
  const isMessage = (record.type === 'user' || record.type === 'assistant') && content !== undefined;
  if (!isMessage && !(record.type && (record.sessionId || record.uuid || record.leafUuid || record.snapshot))) {
    return undefined;
  }
  if (record.isSidechain === true) return OTHER;
  if (isMessage || isOwnRecord(record)) return readByType(record);
  // A record with no content cannot be a prompt, whatever its type says.
  const entry = record.type === 'user' ? OTHER : readByType(record);
  return entry === OTHER ? UNSURE : entry;
}

function readByType(record: Fields): TranscriptEntry {
  switch (record.type) {
    case 'assistant':
      return readAssistant(record);
    case 'user':
      return readUser(record);
    case 'attachment':
      return readAttachment(fieldsOf(record.attachment));
    default:
      return readSystem(record);
  }
}

function readSystem(record: Fields): TranscriptEntry {
  const atMs = timeOf(record);
  if (record.subtype === 'scheduled_task_fire') return { kind: 'wake-up', atMs };
  if (record.subtype !== 'stop_hook_summary') return OTHER;
  // A hook that gives the model more context carries the turn on, as one that blocks does.
  const goesOn = Array.isArray(record.hookAdditionalContext) && record.hookAdditionalContext.length > 0;
  return goesOn ? { kind: 'wake-up', byHook: true, atMs } : { kind: 'other', atMs };
}

function readAssistant(record: Fields): TranscriptEntry {
  const { id, model, content } = fieldsOf(record.message);
  const text = textOf(content);
  if (record.isApiErrorMessage === true) return { kind: 'other', endsTurn: true };
  if (!text || model === '<synthetic>') return OTHER;
  return {
    kind: 'text',
    text,
    messageId: typeof id === 'string' ? id : undefined,
    startsMessage: record.apiBlockIndex === 0,
    aborted: record.isAbortedMidStream === true,
    atMs: timeOf(record),
  };
}

function readUser(record: Fields): TranscriptEntry {
  const { content } = fieldsOf(record.message);
  const text = textOf(content);
  const atMs = timeOf(record);
  if (text === '[Request interrupted by user]' || text === '[Request interrupted by user for tool use]') {
    return { kind: 'interruption', atMs };
  }
  if (Array.isArray(content) && content.some((block) => fieldsOf(block).type === 'tool_result')) {
    // The person's choices in a question dialog come back as a tool's result.
    const { questions, answers } = fieldsOf(record.toolUseResult);
    return questions && answers ? { kind: 'prompt', midTurn: true, atMs } : OTHER;
  }
  if (record.isCompactSummary === true) return OTHER;
  if (isWakeUp(record, text)) return { kind: 'wake-up', atMs };
  if (record.origin && record.isMeta !== true) return { kind: 'prompt', isMarked: true, atMs };
  if (text.startsWith('Stop hook feedback')) return { kind: 'wake-up', byHook: true, atMs };
  const isClients = record.isMeta === true || CLIENT_TEXTS.some((start) => text.startsWith(start));
  return isClients ? OTHER : { kind: 'prompt', atMs };
}

/** A prompt that arrives mid-turn. Its timestamp is from when it was queued, so it is out of order and left out. */
function readAttachment(attachment: Fields): TranscriptEntry {
  if (attachment.type !== 'queued_command') return OTHER;
  const byPerson = attachment.isMeta !== true && !isWakeUp(attachment, textOf(attachment.prompt));
  return { kind: byPerson ? 'prompt' : 'wake-up', midTurn: true };
}

function isWakeUp(record: Fields, text: string): boolean {
  const { kind } = fieldsOf(record.origin);
  if (kind !== undefined) return kind !== 'human';
  return record.turnOrigin === 'scheduled' || MACHINE_TEXT.test(text);
}

export function textOf(content: unknown): string {
  if (!Array.isArray(content)) return typeof content === 'string' ? content.trim() : '';
  return content
    .map(fieldsOf)
    .flatMap(({ type, text }) => (type === 'text' && typeof text === 'string' ? [text] : []))
    .join('\n\n')
    .trim();
}
