// The end of a conversation, at a cost that does not depend on the transcript's size.

import type { Conversation, ConversationItem } from '../../core/conversation.ts';
import type { Progress } from '../../core/facts.ts';
import { type ConversationReader, startOf } from './happening.ts';
import { fromEnd, type Placed } from './happenings-from-end.ts';

const MAX_ITEMS = 200;
/** The item that passes this is the last to be read, and is whole like the others. */
const MAX_TOTAL_CHARS = 600_000;
const MAX_CALL_CHARS = 200;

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
      if (items.length === MAX_ITEMS || chars > MAX_TOTAL_CHARS) return { items: items.reverse(), hasEarlier: true };
      chars += item.text.length;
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
      return { id, kind: happening.is, text: happening.text };
    case 'call': {
      const { tool, text, result } = happening;
      const outcome = result && ([result, ...result.commands].some(({ failed }) => failed) ? 'failed' : 'done');
      return { id, kind: 'call', tool: oneLine(tool), text: oneLine(text), outcome };
    }
    case 'compaction':
      return { id, kind: 'notice', text: 'The conversation was compacted' };
    case 'turn-end':
      return happening.text ? { id, kind: 'notice', text: oneLine(happening.text) } : undefined;
    case 'result':
      return undefined;
  }
}

function oneLine(text: string): string {
  const line = startOf(text, MAX_CALL_CHARS).replace(/\s+/g, ' ').trim();
  return text.length > MAX_CALL_CHARS ? `${line}…` : line;
}
