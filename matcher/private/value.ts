// The word or quotation that stands where a secret could.
import { isHiddenAt } from './fillers.ts';
import { HIDDEN, matchAt, type Span } from './spans.ts';

export interface Value {
  /** Without its quotes, and cut to `MAX_JUDGED_CHARS`. */
  text: string;
  quote?: string;
  start: number;
  end: number;
}

const MAX_JUDGED_CHARS = 200;
const QUOTED =
  /"(?:[^"\\\n]|\\.){1,200}"|'[^'\n]{1,200}'|`[^`\n]{1,200}`|\\"[^"\n]{1,200}"|[“„«‘「『][^\n”“»’」』]{1,200}[”“»’」』]/y;
/** A word stops at Chinese, Japanese or Korean text, which follows Latin letters with no space. */
const WORD = /[^\s`\u2e80-\uffff]{1,200}/y;
const REST_OF_WORD = /[^\s`\u2e80-\uffff]*/y;
const CLOSERS = '.,;:?)]}"\'*”»';
/** A variable, a command's output or a blank to fill in, which says where a secret is and not what. */
const STAND_IN =
  /^(?:\$[A-Z_][A-Z_\d]*$|\$\{[\w.]*\}?$|\$\{\{|\$\(|%\w+%$|<[\w -]+>$|\{\{|(?:process\.env|os\.environ)\b|[-*.•x_"'\\]*$)/;

/** The value that begins at `start`. Undefined if there is none, or only a placeholder such as `$TOKEN`. */
export function valueAt(text: string, start: number): Value | undefined {
  const quoted = matchAt(QUOTED, text, start);
  const written = quoted ?? withoutClosers(matchAt(WORD, text, start) ?? '');
  const inner = quoted ? quoted.replace(/^\\?.|\\?.$/g, '') : written;
  if (STAND_IN.test(inner) || inner === HIDDEN || isHiddenAt(text, start)) return undefined;
  return { text: inner, quote: quoted?.[0], start, end: start + written.length };
}

/** The whole of a value, however long it is. */
export function spanOf(text: string, { start, end, quote }: Value): Span {
  if (quote || (matchAt(WORD, text, start)?.length ?? 0) < MAX_JUDGED_CHARS) return [start, end];
  return [start, start + (matchAt(REST_OF_WORD, text, start)?.length ?? 0)];
}

function withoutClosers(word: string): string {
  let end = word.length;
  while (end > 0 && CLOSERS.includes(word.charAt(end - 1))) end--;
  return word.slice(0, end);
}
