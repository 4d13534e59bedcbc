import { MAX_LINE_LENGTH } from '../limits.ts';
import { type Fields, fieldsOf, isCut, parseRecord, timeOf } from './json.ts';
import type { Line, TranscriptEntry } from './types.ts';

const OTHER: TranscriptEntry = { kind: 'other' };
const BOOKKEEPING: readonly unknown[] = ['session_meta', 'turn_context', 'world_state', 'token_usage_record'];
const RECORD_START =
  /^[^{]{0,3}\{(?:"(?:timestamp|ordinal)":[^,]*,\s*)*"type":\s*"(response_item|event_msg|compacted|message)"/;

/** Codex's rollouts: items and events in a `{type, payload}` envelope, or, in the oldest, bare items. */
export function readCodexLine(line: Line): TranscriptEntry | undefined {
  if (line.length > MAX_LINE_LENGTH) return isCut(line) ? undefined : readHead(line.head);
  const record = parseRecord(line.text());
  if (!record) return undefined;
  if (!record.payload) return isBare(record) ? readBare(record) : undefined;
  const payload = fieldsOf(record.payload);
  switch (record.type) {
    case 'response_item':
      return readItem(payload, timeOf(record));
    case 'event_msg':
      return readEvent(payload, timeOf(record));
    case 'compacted':
      return { kind: 'other', summary: textOf(payload.message) };
    default:
      return BOOKKEEPING.includes(record.type) ? OTHER : undefined;
  }
}

/** A prompt with pasted images can be over the limit, and must still count as a prompt. */
function readHead(head: string): TranscriptEntry | undefined {
  const type = RECORD_START.exec(head)?.[1];
  if (!type) return undefined;
  if (type === 'compacted') return OTHER;
  if (/"role":\s*"assistant"/.test(head)) return { kind: 'too-long' };
  return /"role":\s*"user"|"type":\s*"(?:user_message|UserMessage)"/.test(head) ? { kind: 'prompt' } : OTHER;
}

function isBare(record: Fields): boolean {
  if (record.type === undefined) return record.record_type === 'state' || ('id' in record && 'instructions' in record);
  if (record.type === 'message') return 'role' in record && Array.isArray(record.content);
  return 'call_id' in record || (record.type === 'reasoning' && 'summary' in record);
}

/** Other logs have a `call_id`, or messages in other roles. Only a header or a message shows that this one is Codex's. */
function readBare(record: Fields): TranscriptEntry {
  const entry = readItem(record, timeOf(record));
  const isHeader = record.type === undefined && ('record_type' in record || 'timestamp' in record);
  return entry === OTHER && !isHeader && record.role !== 'user' ? { kind: 'other', isUnsure: true } : entry;
}

/** What the model saw or wrote. */
function readItem(item: Fields, atMs: number | undefined): TranscriptEntry {
  // The person's choices in a question dialog come back as a tool's result.
  if (item.type === 'function_call_output' && textOf(item.output).startsWith('{"answers":{"')) {
    return { kind: 'prompt', midTurn: true, atMs };
  }
  if (item.type !== 'message') return OTHER;
  if (item.role === 'assistant') return said(item.content, atMs) ?? OTHER;
  if (item.role !== 'user') return OTHER;
  if (textOf(item.content).startsWith('<hook_prompt')) return { kind: 'wake-up' };
  return isInjected(item) ? OTHER : { kind: 'prompt', atMs };
}

/** Codex gives the model its own context in the user's role. Newer versions say who wrote it; older ones wrap it. */
function isInjected(item: Fields): boolean {
  const { content_item_metadata: metadata } = fieldsOf(item.internal_chat_message_metadata_passthrough);
  const authors = listOf(metadata).flatMap(({ provenance }) => fieldsOf(provenance).type ?? []);
  if (authors.length > 0) return !authors.includes('user');
  return listOf(item.content).every(({ text }) => typeof text === 'string' && isWrapped(text.trim()));
}

/** Whether Codex wrapped this text. A prompt of pasted HTML fits too, but its event still counts it as a prompt. */
function isWrapped(text: string): boolean {
  const tag = /^<(\w+)[ >]/.exec(text)?.[1];
  return tag ? text.endsWith(`</${tag}>`) : text.startsWith('# AGENTS.md instructions');
}

/** What the terminal showed. Events repeat the items, which matters when `tail` has cut the item off. */
function readEvent(event: Fields, atMs: number | undefined): TranscriptEntry {
  switch (event.type) {
    case 'user_message':
      return (event.kind ?? 'plain') === 'plain' ? { kind: 'prompt', atMs } : OTHER;
    case 'agent_message':
      return said(event.message, atMs) ?? OTHER;
    case 'item_completed': {
      const { type, content } = fieldsOf(event.item);
      if (type === 'UserMessage') return { kind: 'prompt', atMs };
      return (type === 'AgentMessage' && said(content, atMs)) || OTHER;
    }
    case 'task_complete':
      return { ...(said(event.last_agent_message, atMs) ?? { kind: 'other' }), endsTurn: true };
    case 'turn_aborted':
    case 'thread_rolled_back':
      return { kind: 'interruption', atMs };
    default:
      return OTHER;
  }
}

function said(content: unknown, atMs: number | undefined): Extract<TranscriptEntry, { kind: 'text' }> | undefined {
  const text = textOf(content);
  return text ? { kind: 'text', text, startsMessage: true, aborted: false, atMs } : undefined;
}

export function textOf(content: unknown): string {
  if (typeof content === 'string') return content.trim();
  return listOf(content)
    .flatMap(({ text }) => (typeof text === 'string' ? [text] : []))
    .join('\n\n')
    .trim();
}

function listOf(value: unknown): Fields[] {
  return Array.isArray(value) ? value.map(fieldsOf) : [];
}
