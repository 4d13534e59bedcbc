// A rollout as a conversation. Prompts come from its events, since its items mix them with injected context.
import { readCodexLine, textOf } from '../../../matcher/transcript/codex.ts';
import { type Fields, fieldsOf, parseRecord, timeOf } from '../../../matcher/transcript/json.ts';
import type { Line } from '../../../matcher/transcript/types.ts';
import { relayedReply } from '../relayed-reply.ts';
import {
  type Happening,
  INTERRUPTED,
  MAX_PARSED_BYTES,
  NO_TEXT,
  outputOf,
  type Ran,
  stringOf,
  subjectOf,
  TOO_LONG,
} from '../transcripts/happening.ts';

const SUBJECTS = ['cmd', 'command', 'path', 'query', 'url', 'question'];
const SCRIPTED_COMMAND = /\bexec_command\(\{\s*"?cmd"?:\s*("(?:[^"\\]|\\.){0,2000}")/g;
/** In a script, a patch is usually one string with its line breaks escaped. */
const PATCHED_FILE = /(?:^|\\n)\*\*\* (?:Add|Update|Delete) File: (.{1,1000}?)(?=\\n|$)/gm;
/** A result has no field for an error, so its first lines tell. */
const FAILED =
  /^(?:Script failed|unsupported call|(?:Chunk ID: .*\nWall time: .*\nProcess exited with code|Exit code:) -?[1-9])/;

export function readCodexConversation(line: Line, mostBytes = MAX_PARSED_BYTES): (Happening | Ran)[] {
  if (line.length > mostBytes) return readHead(line.head);
  const record = parseRecord(line.text()) ?? {};
  const payload = fieldsOf(record.payload);
  if (record.type === 'compacted') return [{ is: 'compaction', summary: textOf(payload.message) }];
  if (record.type === 'response_item') return readItem(payload);
  if (record.type !== 'event_msg') return [];
  const atMs = timeOf(record);
  if (payload.type === 'turn_aborted') return [{ is: 'turn-end', text: INTERRUPTED, atMs }];
  if (payload.type === 'task_complete')
    return [{ is: 'turn-end', text: payload.error ? failureOf(payload.error) : undefined, atMs }];
  const { type, fragments } = fieldsOf(payload.item);
  if (type === 'CommandExecution') return [ranIn(fieldsOf(payload.item))];
  if (type === 'HookPrompt') return [fragments].flat().flatMap((fragment) => relayedReply(fieldsOf(fragment).text));
  if (readCodexLine(line)?.kind !== 'prompt') return [];
  return [{ is: 'prompt', text: textOf(payload.message ?? fieldsOf(payload.item).content) || NO_TEXT }];
}

function readItem(item: Fields): Happening[] {
  const id = stringOf(item.call_id);
  switch (item.type) {
    case 'message': {
      const text = item.role === 'assistant' && textOf(item.content);
      return text ? [{ is: 'message', text }] : [];
    }
    case 'function_call':
    case 'custom_tool_call': {
      const input = parseRecord(textOf(item.arguments)) ?? textOf(item.input ?? item.arguments);
      return [{ is: 'call', id, tool: textOf(item.name), text: subjectOfCall(input), input }];
    }
    case 'local_shell_call':
      return [{ is: 'call', id, tool: 'shell', text: subjectOf(item.action, SUBJECTS), input: item.action }];
    case 'web_search_call':
      return [
        { is: 'call', tool: 'web_search', text: subjectOf(item.action, SUBJECTS), input: item.action ?? {} },
        { is: 'result', output: '(Codex does not record what a search found)' },
      ];
    case 'function_call_output':
    case 'custom_tool_call_output': {
      const output = outputOf(item.output);
      return [{ is: 'result', id, output, failed: FAILED.test(output) }];
    }
    default:
      return [];
  }
}

/** A script's result holds its commands' output only as the script chose to, often as JSON that was cut short. */
function ranIn({ id, command, aggregated_output: printed, exit_code: code, status }: Fields): Ran {
  const failed = status !== 'completed';
  const ending = failed && (code ? `(Exit code ${code})` : `(${textOf(status)})`);
  const lines = [`$ ${textOf([command].flat().at(-1))}`, stringOf(printed)?.trimEnd(), ending];
  return { is: 'ran', id: stringOf(id), output: lines.filter(Boolean).join('\n'), failed };
}

/** A function's arguments are JSON. A custom tool takes a patch, or a script that calls other tools. */
function subjectOfCall(input: Fields | string): string {
  if (typeof input !== 'string')
    return subjectOf(Array.isArray(input.questions) ? input.questions[0] : input, SUBJECTS);
  const files = [...input.matchAll(PATCHED_FILE)].map(([, file]) => file);
  const commands = [...input.matchAll(SCRIPTED_COMMAND)].map(([, quoted]) => parseRecord(`{"cmd":${quoted}}`)?.cmd);
  return files.join(', ') || commands.filter(stringOf).join('; ') || input;
}

/** The message is often the API's own JSON. */
function failureOf(error: unknown): string {
  const message = textOf(fieldsOf(error).message);
  return `The turn failed. ${textOf(fieldsOf(parseRecord(message)?.error).message) || message}`;
}

function readHead(head: string): Happening[] {
  const field = (name: string) => new RegExp(`"${name}":"([^"]+)"`).exec(head)?.[1];
  if (field('type') === 'compacted') return [{ is: 'compaction' }];
  if (/"type":"\w+_call_output"/.test(head)) return [{ is: 'result', id: field('call_id') }];
  if (/"type":"(?:function|custom_tool)_call"/.test(head))
    return [{ is: 'call', id: field('call_id'), tool: field('name') ?? 'A tool', text: '' }];
  if (/"type":"(?:user_message|UserMessage)"/.test(head)) return [{ is: 'prompt', text: TOO_LONG }];
  return field('role') === 'assistant' ? [{ is: 'message', text: TOO_LONG }] : [];
}
