// Short names for paths, links and hashes that would otherwise sound alike.

import { withoutCredentials } from '../private/links.ts';
import { forOthers } from '../private.ts';

export type Kind = 'link' | 'hash' | 'path';

const HASH_DIGITS = 4;
const MAX_PART_CHARS = 40;

/** For each of the words that needs one, a name that tells it from the others of its kind. */
export function namesApart(words: ReadonlyMap<string, Kind>, line: string): Map<string, string> {
  const groups = new Map<string, string[]>();
  for (const [word, kind] of words) {
    const key = kind === 'path' ? `/${segmentsOf(word).at(-1)}` : kind;
    if (!groups.get(key)?.push(word)) groups.set(key, [word]);
  }
  const names = new Map<string, string>();
  for (const [key, group] of groups) {
    if (group.length < 2) continue;
    const found = key === 'hash' ? nameHashes(group, line) : key === 'link' ? nameLinks(group) : namePaths(group);
    for (const [index, name] of found.entries()) if (name) names.set(group[index] as string, name);
  }
  return names;
}

const segmentsOf = (path: string) => path.split(/[/\\]/).filter(Boolean);

/** One that may be a key gives none of its digits away. */
function nameHashes(hashes: readonly string[], line: string): (string | undefined)[] {
  const shown = new Set(forOthers(line).match(/[\da-f]{7,}/gi));
  const starts = hashes.map((hash) => /[\da-f]{7,}/i.exec(hash)?.[0] ?? '');
  const isEnough = new Set(starts.map((start) => start.slice(0, HASH_DIGITS))).size === starts.length;
  return starts.map((start) => (shown.has(start) ? start.slice(0, isEnough ? HASH_DIGITS : 7) : undefined));
}

function namePaths(paths: readonly string[]): string[] {
  const all = paths.map(segmentsOf);
  return tellingParts(all.map((segments) => segments.slice(0, -1))).map((folders, index) =>
    [...folders, all[index]?.at(-1)].join('/'),
  );
}

function nameLinks(links: readonly string[]): string[] {
  const all = links.map((link) =>
    withoutCredentials(forOthers(link))
      .replace(/^.*?:\/\/|^git@/, '')
      .replace(/^www\.|^…@/, '')
      .split(/[/?#&]/)
      .filter((part) => part && !/[… ]|:(?!\d)/.test(part)),
  );
  const areOnOwnHosts = new Set(all.map(([host]) => host)).size === all.length;
  return tellingParts(areOnOwnHosts ? all.map((parts) => parts.slice(0, 1)) : all).map((telling, index) => {
    const parts = all[index] ?? [];
    const [first] = telling;
    // A number means little without the word before it, as in "pull 12".
    const before = first && /^\d+$/.test(first) ? parts[parts.lastIndexOf(first) - 1] : undefined;
    return (first ? [before ?? [], telling].flat() : parts.slice(-1)).join(' ');
  });
}

/** Of each list, the last part that no other has. Failing that, the last two that not all have. */
function tellingParts(lists: readonly string[][]): string[][] {
  const counts = new Map<string, number>();
  for (const list of lists) for (const part of new Set(list)) counts.set(part, (counts.get(part) ?? 0) + 1);
  return lists.map((list) => {
    const parts = list.filter((part) => part.length <= MAX_PART_CHARS && (counts.get(part) ?? 0) < lists.length);
    const own = parts.findLast((part) => counts.get(part) === 1);
    return own ? [own] : parts.slice(-2);
  });
}
