// Which parts of two texts are the same, with a bound on the work.
import { diffArrays } from 'diff';
import type { FileDiff } from '../answers.ts';

export type DiffRun = FileDiff['runs'][number];

/** The search for a short diff takes up to the number of parts times the number of edits. */
const MAX_STEPS = 10_000_000;
const MAX_EDITS = 700;

/** Each line keeps its ending. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export const compareLines = (before: string, after: string) => compare(linesOf(before), linesOf(after));

/** Where a short diff is too hard to find, all between the first change and the last is removed and added. */
export function compare(before: string[], after: string[], maxEdits = MAX_EDITS): DiffRun[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;

  const runs: DiffRun[] = [];
  const add = (is: DiffRun['is'], parts: string[]) => {
    const [last, text] = [runs.at(-1), parts.join('')];
    if (last?.is === is) last.text += text;
    else if (text) runs.push({ is, text });
  };
  const [old, fresh] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  add('same', before.slice(0, head));
  let [from, to] = [0, 0];
  for (const [inOld, inFresh] of [...matches(old, fresh, maxEdits), [old.length, fresh.length] as const]) {
    add('removed', old.slice(from, inOld));
    add('added', fresh.slice(to, inFresh));
    add('same', old.slice(inOld, inOld + 1));
    [from, to] = [inOld + 1, inFresh + 1];
  }
  add('same', before.slice(before.length - tail));
  return runs;
}

/** The positions of the parts that stay. One that the other side lacks cannot, so it costs the search nothing. */
function matches(before: string[], after: string[], maxEdits: number): [number, number][] {
  const shared = (parts: string[], other: Set<string>) =>
    parts.map((text, index) => ({ text, index })).filter(({ text }) => other.has(text));
  const [old, fresh] = [shared(before, new Set(after)), shared(after, new Set(before))];
  const changes = diffArrays(old, fresh, {
    comparator: (a, b) => a.text === b.text,
    maxEditLength: Math.min(maxEdits, MAX_STEPS / (old.length + fresh.length)),
  });
  let passed = 0;
  return (changes ?? []).flatMap(({ added, removed, value, count }) => {
    if (added) return [];
    const start = passed;
    passed += count;
    return removed ? [] : value.map(({ index }, offset): [number, number] => [old[start + offset]?.index ?? 0, index]);
  });
}
