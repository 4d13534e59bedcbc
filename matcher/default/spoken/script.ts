import { MAX_SPOKEN_CHARS, MAX_WRITTEN_CHARS, SPOKEN_BUDGET } from '../../limits.ts';
import { withOwnSecrets } from '../../private/fillers.ts';
import { cutAtWord, saySafe } from '../../speech.ts';
import { lastWords, type Words } from '../../tail.ts';
import { showSafe } from '../../written.ts';
import { lengthOf } from './brief.ts';

/** What to say, by position in the message. Its parts have their secrets hidden already. */
export interface Script {
  has(index: number): boolean;
  /** What is left of the budget. It is negative once the line has run over. */
  room(): number;
  /** Adds a part, unless the line would then run over its budget by more than `overrun`. */
  add(index: number, safe: string, overrun?: number): boolean;
  words(): Words;
}

/** The most by which anything but the main ask may stretch the line. */
const MAX_OVERRUN = MAX_SPOKEN_CHARS - SPOKEN_BUDGET - 30;

export function startScript(main: number, ask: string): Script {
  const parts = new Map([[main, ask]]);
  let room = SPOKEN_BUDGET - lengthOf(ask);
  return {
    has: (index) => parts.has(index),
    room: () => room,
    add(index, safe, overrun = MAX_OVERRUN) {
      if (parts.has(index)) return true;
      const left = room - lengthOf(safe) - 2;
      if (left < -overrun) return false;
      parts.set(index, safe);
      room = left;
      return true;
    },
    words() {
      const safe = [...parts].sort(([one], [other]) => one - other).map(([, text]) => text);
      const tail = join(saySafe(safe));
      // Names that tell paths apart can make the line longer than its parts were.
      if (!tail || tail.length > MAX_SPOKEN_CHARS) return lastWords([ask]);
      const written = withOwnSecrets(join(safe.map(showSafe)));
      return {
        tail,
        written: written.length > MAX_WRITTEN_CHARS ? cutAtWord(showSafe(ask), MAX_WRITTEN_CHARS) : written,
      };
    },
  };
}

/** Adds a full stop to each list item, because a voice would otherwise run it into the next. Drops a last ", or:". */
function join(parts: readonly string[]): string {
  return parts
    .filter(Boolean)
    .map((text, index, all) =>
      index < all.length - 1 && !'.?!:,;…。？！：，；'.includes(text.slice(-1)) && !text.endsWith(', or')
        ? `${text}.`
        : text,
    )
    .join(' ')
    .replace(/, [a-z]{1,4}:$/, '.');
}
