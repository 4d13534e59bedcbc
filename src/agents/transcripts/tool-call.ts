// One call of a conversation, with all of its input and output. It is read only when the person opens it.
import { stripVTControlCharacters } from 'node:util';
import { MAX_LINE_LENGTH } from '../../../matcher/limits.ts';
import type { Excerpt, ToolCall } from '../../core/conversation.ts';
import { isObject } from '../../system/json.ts';
import { ifReadable, readRange } from './file.ts';
import { type ConversationReader, endOf, type Result, startOf, TOO_LONG } from './happening.ts';
import { fromEnd } from './happenings-from-end.ts';

const MAX_EXCERPT_CHARS = 200_000;

/** `id` is that of the call's item. Undefined where the limits no longer reach it. Throws what the system reports. */
export function readToolCall(path: string, read: ConversationReader, id: string): ToolCall | undefined {
  const readWhole: ConversationReader = (line) => read(line, MAX_LINE_LENGTH);
  return fromEnd(path, readWhole, (happenings) => {
    for (const happening of happenings) {
      if (happening === 'more' || happening.is !== 'call' || happening.place !== id) continue;
      const { input = TOO_LONG, result } = happening;
      const named = isObject(input) ? Object.entries(input) : [['', input] as const];
      const texts = result
        ? [result.commands.map(({ output }) => output).join('\n\n') || [], wholeOutput(result, path)].flat()
        : [];
      const [output, returned] = texts.map((text) => excerptOf(asOnScreen(text)));
      return {
        input: named.map(([name, value]) => ({
          name,
          value: excerptOf(typeof value === 'string' ? value : JSON.stringify(value, null, 2)),
        })),
        output,
        returned,
      };
    }
    return undefined;
  });
}

/** Where the client's own file is gone or too large, what it left in the transcript names that file. */
function wholeOutput({ output = TOO_LONG, savedAs }: Result, transcript: string): string {
  const saved =
    savedAs &&
    ifReadable(savedAs(transcript), (file) => file.size <= MAX_LINE_LENGTH && readRange(file, 0, file.size).toString());
  return saved || output;
}

/** A command that ran in a terminal ends its lines with CR LF. */
const asOnScreen = (output: string) => stripVTControlCharacters(output).replaceAll('\r\n', '\n');

function excerptOf(text: string): Excerpt {
  if (text.length <= MAX_EXCERPT_CHARS) return { start: text };
  const [start, end] = [startOf(text, MAX_EXCERPT_CHARS / 2), endOf(text, MAX_EXCERPT_CHARS / 2)];
  return { start, leftOut: text.length - start.length - end.length, end };
}
