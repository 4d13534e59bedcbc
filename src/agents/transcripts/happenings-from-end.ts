// A transcript's happenings from its end, at a cost that does not depend on its size.
import { withRegularFile } from './file.ts';
import type { ConversationReader, Happening, Result } from './happening.ts';
import { linesFromEnd } from './lines-from-end.ts';

const MAX_BYTES = 16 * 1024 * 1024;
const MAX_LINES = 5000;

/** A call comes with its `result`, once it has one. */
export type Placed = Happening & { place: string; result?: Result };

/** Gives `use` the happenings last to first, and then 'more' if the limits left some unread. */
export function fromEnd<T>(path: string, read: ConversationReader, use: (all: Iterable<Placed | 'more'>) => T) {
  return withRegularFile(path, (file) => {
    function* happenings(): Generator<Placed | 'more'> {
      const named = new Map<string, Result>();
      const unnamed: Result[] = [];
      let lines = 0;
      for (const line of linesFromEnd(file, MAX_BYTES)) {
        if (++lines > MAX_LINES) break;
        for (const [index, happening] of [...read(line).entries()].reverse()) {
          if (happening.is === 'result' && happening.id) named.set(happening.id, happening);
          else if (happening.is === 'result') unnamed.push(happening);
          const result = happening.is === 'call' ? (named.get(happening.id ?? '') ?? unnamed.pop()) : undefined;
          yield { ...happening, place: `${line.start}+${line.length}.${index}`, result };
        }
      }
      if (lines > MAX_LINES || file.size > MAX_BYTES) yield 'more';
    }
    return use(happenings());
  });
}
