export const HIDDEN = 'a secret';

/** Where a secret starts and ends in a text. */
export type Span = readonly [start: number, end: number];

/** Spans that overlap count as one. `before` is the character in front of the secret. */
export function replaceSpans(
  text: string,
  spans: readonly Span[],
  replace: (secret: string, before: string) => string,
): string {
  let shown = '';
  let from = 0;
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    if (start >= from) shown += text.slice(from, start) + replace(text.slice(start, end), text.charAt(start - 1));
    from = Math.max(from, end);
  }
  return shown + text.slice(from);
}

/** What a sticky pattern matches at that very place. */
export function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}
