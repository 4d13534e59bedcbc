// The end of a conversation, at a cost that does not depend on the transcript's size.

import type { Conversation, ConversationItem } from '../../core/conversation.ts';
import type { Progress } from '../../core/facts.ts';
import { withRegularFile } from './file.ts';
import type { ConversationReader, Happening } from './happening.ts';
import { linesFromEnd } from './lines-from-end.ts';

const MAX_BYTES = 16 * 1024 * 1024;
const MAX_LINES = 5000;
const MAX_ITEMS = 200;
const MAX_TOTAL_CHARS = 200_000;
const MAX_TEXT_CHARS = 10_000;
const MAX_CALL_CHARS = 200;

type Placed = Happening & { place: string };

/** Gives `use` the happenings last to first, and then 'more' if the limits left some unread. */
function fromEnd<Result>(path: string, read: ConversationReader, use: (all: Iterable<Placed | 'more'>) => Result) {
  return withRegularFile(path, (file) => {
    function* happenings(): Generator<Placed | 'more'> {
      let lines = 0;
      for (const line of linesFromEnd(file, MAX_BYTES)) {
        if (++lines > MAX_LINES) break;
        yield* read(line)
          .map((happening, index) => ({ ...happening, place: `${line.start}+${line.length}.${index}` }))
          .reverse();
      }
      if (lines > MAX_LINES || file.size > MAX_BYTES) yield 'more';
    }
    return use(happenings());
  });
}

/** Throws what the system reports. Undefined for what is no regular file. */
export function readConversation(path: string, read: ConversationReader): Conversation | undefined {
  return fromEnd(path, read, (happenings) => {
    const items: ConversationItem[] = [];
    let chars = 0;
    let summary: string | undefined;
    for (const happening of happenings) {
      if (happening === 'more') return { items: items.reverse(), hasEarlier: true };
      const isSummary = happening.is === 'message' && summary?.endsWith(happening.text);
      summary = happening.is === 'compaction' ? happening.summary : undefined;
      const item = isSummary ? undefined : itemOf(happening);
      if (!item) continue;
      chars += item.text.length;
      if (items.length === MAX_ITEMS || chars > MAX_TOTAL_CHARS) return { items: items.reverse(), hasEarlier: true };
      items.push(item);
    }
    return { items: items.reverse(), hasEarlier: false };
  });
}

/** Reads no further back than the start of the last turn. */
export function readProgress(path: string, read: ConversationReader): Progress | undefined {
  return fromEnd(path, read, (happenings): Progress => {
    const answered = new Set<string | undefined>();
    let unnamedResults = 0;
    let isLast = true;
    for (const happening of happenings) {
      if (happening === 'more' || (happening.is === 'prompt' && !happening.midTurn)) break;
      if (happening.is === 'turn-end') return isLast ? { endedAt: happening.atMs } : {};
      if (happening.is === 'result') {
        if (happening.id) answered.add(happening.id);
        else unnamedResults++;
        continue;
      }
      isLast = false;
      if (happening.is !== 'call') continue;
      if (happening.id ? answered.has(happening.id) : answered.size > 0) continue;
      if (unnamedResults-- === 0) return { tool: oneLine(happening.tool) };
    }
    return {};
  });
}

function itemOf(happening: Placed): ConversationItem | undefined {
  const id = happening.place;
  switch (happening.is) {
    case 'prompt':
    case 'message':
      return { id, kind: happening.is, text: shorten(happening.text) };
    case 'call':
      return { id, kind: 'call', tool: oneLine(happening.tool), text: oneLine(happening.text) };
    case 'compaction':
      return { id, kind: 'notice', text: 'The conversation was compacted' };
    case 'turn-end':
      return happening.text ? { id, kind: 'notice', text: oneLine(happening.text) } : undefined;
    case 'result':
      return undefined;
  }
}

const startOf = (text: string, length: number) => text.slice(0, length).replace(/[\ud800-\udbff]$/, '');

function oneLine(text: string): string {
  const line = startOf(text, MAX_CALL_CHARS).replace(/\s+/g, ' ').trim();
  return text.length > MAX_CALL_CHARS ? `${line}…` : line;
}

/** The middle goes, since a question is usually at the end. */
function shorten(text: string): string {
  if (text.length <= MAX_TEXT_CHARS) return text;
  const end = text.slice(-MAX_TEXT_CHARS / 2).replace(/^[\udc00-\udfff]/, '');
  return `${startOf(text, MAX_TEXT_CHARS / 2)}\n\n(${text.length - MAX_TEXT_CHARS} characters left out)\n\n${end}`;
}
