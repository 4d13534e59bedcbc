// A session file as a conversation. The matcher's reader tells who wrote a line, and this adds the words and the calls.
import { readClaudeLine, textOf } from '../../../matcher/transcript/claude.ts';
import { type Fields, fieldsOf, parseRecord, timeOf } from '../../../matcher/transcript/json.ts';
import type { Line } from '../../../matcher/transcript/types.ts';
import { relayedReply } from '../relayed-reply.ts';
import {
  type Happening,
  INTERRUPTED,
  MAX_PARSED_BYTES,
  NO_TEXT,
  outputOf,
  type Result,
  stringOf,
  subjectOf,
  TOO_LONG,
} from '../transcripts/happening.ts';

const SUBJECTS = [
  'command',
  'file_path',
  'notebook_path',
  'pattern',
  'url',
  'query',
  'skill',
  'description',
  'question',
];
/** What the client or an editor puts before the person's words. */
const INJECTED = /^(?:\s*<(system-reminder|ide_\w+|bash-stdout|bash-stderr)>[\s\S]*?<\/\1>)+/;
const SAVED_OUTPUT = /^<persisted-output>\n.{0,2000}\/tool-results\/([\w-]+\.\w+)\n/;

export function readClaudeConversation(line: Line, mostBytes = MAX_PARSED_BYTES): Happening[] {
  // A tool's input may have any keys, so only those that come before the message tell what the record is.
  const [ownKeys = ''] = line.head.split('"message":', 1);
  if (/"isSidechain":\s*true/.test(ownKeys)) return [];
  const resultOf = /"content":\[\{"tool_use_id":"([^"]+)"/.exec(line.head)?.[1];
  if (line.length > mostBytes) return resultOf ? [{ is: 'result', id: resultOf }] : readHead(line.head);
  if (ownKeys.includes('"attachment":{"type":"') && !/"(?:queued_command|hook_additional_context)"/.test(line.head))
    return [];
  const record = parseRecord(line.text());
  if (!record || record.isSidechain === true) return [];
  if (record.subtype === 'compact_boundary') return [{ is: 'compaction' }];
  const { content } = fieldsOf(record.message);
  if (record.isApiErrorMessage === true) return [{ is: 'turn-end', text: textOf(content), atMs: timeOf(record) }];
  const blocks = Array.isArray(content) ? content.map(fieldsOf) : [];
  return [...wordsOf(line, record), ...blocks.flatMap(toolStep)];
}

function wordsOf(line: Line, record: Fields): Happening[] {
  const entry = readClaudeLine(line);
  if (entry?.kind === 'text') return [{ is: 'message', text: entry.text }];
  if (entry?.kind === 'interruption') return [{ is: 'turn-end', text: INTERRUPTED, atMs: entry.atMs }];
  if (entry?.kind !== 'prompt') return stopHookOutputs(record).flatMap(relayedReply);
  const chosen = Object.values(fieldsOf(fieldsOf(record.toolUseResult).answers))
    .filter(stringOf)
    .join('\n');
  const written = chosen || textOf(fieldsOf(record.message).content ?? fieldsOf(record.attachment).prompt);
  const text = written ? asTyped(written) : NO_TEXT;
  return text ? [{ is: 'prompt', text, midTurn: entry.midTurn }] : [];
}

function stopHookOutputs({ attachment, message, isMeta }: Fields): unknown[] {
  const { hookEvent, content } = fieldsOf(attachment);
  if (hookEvent === 'Stop') return [content].flat();
  return isMeta === true ? [textOf(fieldsOf(message).content).replace(/^Stop hook feedback:\s*/, '')] : [];
}

function asTyped(written: string): string {
  const text = written.replace(INJECTED, '').trim();
  const within = (tag: string) => text.split(`<${tag}>`, 2)[1]?.split(`</${tag}>`, 1)[0] ?? '';
  if (text.startsWith('<bash-input>')) return `!${within('bash-input')}`;
  if (text.startsWith('<command-')) return `${within('command-name')} ${within('command-args')}`.trim();
  return text.replace(/<\/?pasted_content[^<>]*>\n?/g, '').trim();
}

function toolStep(block: Fields): Happening[] {
  const { type, id, name, input } = block;
  if (type === 'tool_result') return [resultIn(block)];
  if (type !== 'tool_use' || typeof name !== 'string') return [];
  const { questions } = fieldsOf(input);
  const text = subjectOf(Array.isArray(questions) ? questions[0] : input, SUBJECTS);
  return [{ is: 'call', id: stringOf(id), tool: name, text, input: input ?? {} }];
}

function resultIn({ tool_use_id, content, is_error }: Fields): Result {
  const output = outputOf(content);
  // A tool can print these words too, so only a plain name is taken from them, and never the folder.
  const name = SAVED_OUTPUT.exec(output)?.[1];
  const savedAs = (transcript: string) => `${transcript.replace(/\.jsonl$/, '')}/tool-results/${name}`;
  return { is: 'result', id: stringOf(tool_use_id), output, failed: is_error === true, ...(name && { savedAs }) };
}

function readHead(head: string): Happening[] {
  if (head.includes('"type":"tool_result"')) return [{ is: 'result' }];
  if (head.includes('"type":"tool_use"')) {
    const [, id] = /"id":"(toolu_[^"]+)"/.exec(head) ?? [];
    return [{ is: 'call', id, tool: /"name":"([^"]+)"/.exec(head)?.[1] ?? 'A tool', text: '' }];
  }
  if (/"type":"(?:thinking|progress)"/.test(head)) return [];
  if (head.includes('"role":"assistant"')) return [{ is: 'message', text: TOO_LONG }];
  return head.includes('"role":"user"') ? [{ is: 'prompt', text: TOO_LONG }] : [];
}
