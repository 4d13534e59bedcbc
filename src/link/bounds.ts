// The shapes of single values from another machine. A text that is too long is cut, so that its session still shows.
import * as z from 'zod/mini';
import { forOthers } from '../../matcher/private.ts';
import { oneLine } from '../core/line.ts';

/** Text for the panel, which shows hidden characters for what they are. */
export const exact = (most: number) => z.string().check(z.overwrite((text: string) => text.slice(0, most)));

/** Text that may be spoken, logged, pushed or printed: one line, with no escapes and with its secrets hidden. */
export const screened = (text: string, most = 1000) => oneLine(forOthers(oneLine(text.slice(0, most))));
export const shown = (most?: number) => z.string().check(z.overwrite((text: string) => screened(text, most)));

/** An id, which is refused where a text would be altered. */
export const token = z.string().check(z.regex(/^\P{Cc}{1,400}$/u));
export const count = z.int().check(z.gte(0), z.lte(1_000_000_000));
/** A clock time or a duration. */
export const millis = z.number().check(z.gte(0), z.lte(Number.MAX_SAFE_INTEGER));
export const maybeFlag = z.optional(z.boolean());

/** The length is checked first, so that a long list costs nothing to refuse. */
export const listOf = <Item extends z.core.SomeType>(item: Item, most: number) =>
  z.pipe(
    z.custom<z.input<Item>[]>((value) => Array.isArray(value) && value.length <= most),
    z.array(item),
  );

const MAX_DEPTH = 100;
const MAX_VALUES = 100_000;

/** Whether parsed JSON is small and shallow enough to check, copy and write out again. */
export function isModest(value: unknown): boolean {
  let left = MAX_VALUES;
  const fits = (part: unknown, depth: number): boolean =>
    left-- > 0 &&
    (typeof part !== 'object' ||
      part === null ||
      (depth < MAX_DEPTH && Object.values(part).every((each) => fits(each, depth + 1))));
  return fits(value, 0);
}
