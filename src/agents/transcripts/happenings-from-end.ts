// A transcript's happenings from its end, at a cost that does not depend on its size.
import { withRegularFile } from './file.ts';
import type { ConversationReader, Happening, Ran, Result } from './happening.ts';
import { linesFromEnd } from './lines-from-end.ts';

const MAX_BYTES = 16 * 1024 * 1024;
const MAX_LINES = 5000;

type Outcome = Result & { commands: Ran[] };
/** A call comes with its `result`, once it has one. */
export type Placed = Happening & { place: string; result?: Outcome };

/** Matches calls with their results, from last to first. */
class Results {
  /** Those whose calls have not been met. */
  readonly #open = new Map<string, Outcome>();
  readonly #unnamed: Outcome[] = [];
  #nearest?: Outcome;

  /** Gives a call its result. */
  meet(happening: Happening | Ran): Outcome | undefined {
    if (happening.is === 'ran') (this.#open.get(happening.id ?? '') ?? this.#nearest)?.commands.push(happening);
    if (happening.is === 'result') {
      this.#nearest = { ...happening, commands: [] };
      if (happening.id) this.#open.set(happening.id, this.#nearest);
      else this.#unnamed.push(this.#nearest);
    }
    if (happening.is !== 'call') return undefined;
    const result = this.#open.get(happening.id ?? '') ?? this.#unnamed.pop();
    this.#open.delete(happening.id ?? '');
    this.#nearest = undefined;
    result?.commands.reverse();
    return result;
  }
}

/** Gives `use` the happenings last to first, and then 'more' if the limits left some unread. */
export function fromEnd<T>(path: string, read: ConversationReader, use: (all: Iterable<Placed | 'more'>) => T) {
  return withRegularFile(path, (file) => {
    function* happenings(): Generator<Placed | 'more'> {
      const results = new Results();
      let lines = 0;
      for (const line of linesFromEnd(file, MAX_BYTES)) {
        if (++lines > MAX_LINES) break;
        for (const [index, happening] of [...read(line).entries()].reverse()) {
          const result = results.meet(happening);
          if (happening.is !== 'ran') yield { ...happening, place: `${line.start}+${line.length}.${index}`, result };
        }
      }
      if (lines > MAX_LINES || file.size > MAX_BYTES) yield 'more';
    }
    return use(happenings());
  });
}
