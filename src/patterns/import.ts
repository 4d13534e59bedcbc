// Turning the client's `permissions.ask` rules into lines of patterns.txt.
import { parsePatterns } from './parse.ts';
import { needleOf } from './spec.ts';
import { asMcpRule } from './tools.ts';
import type { Pattern } from './types.ts';

export interface Import {
  /** The whole file afterwards. */
  text: string;
  added: string[];
  /** Entries that no pattern can stand for. */
  skipped: { entry: string; cause: string }[];
}

const meaningOf = (pattern: Pattern) => `${pattern.tool} ${pattern.form} ${needleOf(pattern)}`;

/** Appends the entries that `text` lacks, under a comment with the date. */
export function importRules(text: string, entries: string[], { home, date }: { home: string; date: string }): Import {
  const known = new Set(parsePatterns(text, home).patterns.map(meaningOf));
  const added: string[] = [];
  const skipped: Import['skipped'] = [];
  for (const entry of entries) {
    const rule = asRule(entry.trim(), home);
    const { patterns, problems } = parsePatterns(rule, home);
    const [pattern] = patterns;
    if (pattern?.rule !== rule || problems.length > 0)
      skipped.push({ entry, cause: problems[0]?.cause ?? 'it is not one rule' });
    else if (!known.has(meaningOf(pattern))) {
      known.add(meaningOf(pattern));
      added.push(rule);
    }
  }
  if (added.length === 0) return { text, added, skipped };
  const gap = text === '' ? [] : text.endsWith('\n') ? [''] : ['', ''];
  const lines = [...gap, `# Imported from permissions.ask on ${date}`, ...added, ''];
  return { text: text + lines.join(text.includes('\r\n') ? '\r\n' : '\n'), added, skipped };
}

/** Patterns see absolute paths, so the client's `~/` and relative ones are rewritten. To it, `/docs` is relative. */
function asRule(entry: string, home: string): string {
  const [, tool, path] = /^(Edit|Write|Read|MultiEdit|NotebookEdit)\((.+)\)$/.exec(entry) ?? [];
  if (!path || /^(\/\/|\*\*)/.test(path)) return asMcpRule(entry) ?? entry;
  return `${tool}(${path.startsWith('~/') ? home + path.slice(1) : `**/${path.replace(/^\.?\//, '')}`})`;
}
