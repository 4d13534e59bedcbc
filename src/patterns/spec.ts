// What a rule's spec is compared as.
import { posix } from 'node:path';
import { withoutMcpPrefix } from './tools.ts';
import type { Pattern, PatternTool } from './types.ts';

/** Lower case and single blanks, without quotes, substitution marks, parentheses, backslashes or line continuations. */
export const flatten = (text: string) =>
  text
    .toLowerCase()
    .replace(/\\\n|\$\(|['"`()\\]/g, '')
    .replace(/[ \t]+/g, ' ');

export const collapseBlanks = (text: string) => text.replace(/[ \t]+/g, ' ').trim();

/** The spec without the marks of its form. */
export function needleOf({ spec, form }: Pick<Pattern, 'spec' | 'form'>): string {
  if (form === 'infix') return flatten(spec.slice(1, -1));
  if (form === 'glob') return spec;
  return collapseBlanks(form === 'prefix' ? spec.slice(0, -2) : spec);
}

/** What stands between a rule's parentheses, in its plain spelling. Undefined if that names nothing. */
export function readSpec(tool: PatternTool, written: string, home: string): Pick<Pattern, 'spec' | 'form'> | undefined {
  const trimmed = written.trim();
  const bare = /^("[^"]*"|'[^']*')$/.test(trimmed) ? trimmed.slice(1, -1).trim() : trimmed;
  if (bare === '') return undefined;
  if (tool !== 'Bash') {
    const spec = tool === 'Mcp' ? withoutMcpPrefix(bare) : absoluteGlob(bare, home);
    return spec === '' ? undefined : { spec, form: 'glob' };
  }
  const spec = bare
    .replace(/\s+/g, ' ')
    .replace(/\*+/g, '*')
    .replace(/ ?: ?\*$/, ':*');
  const read = { spec, form: formOf(spec) };
  return spec === '*' || needleOf(read) !== '' ? read : undefined;
}

function formOf(spec: string): Pattern['form'] {
  if (spec.startsWith('*') && spec.endsWith('*')) return 'infix';
  const isPrefix = /[: ]\*$/.test(spec);
  if ((isPrefix ? spec.slice(0, -2) : spec).includes('*')) return 'wildcard';
  return isPrefix ? 'prefix' : 'exact';
}

/** Clients send absolute paths, so a relative one stands for that path in any folder. */
function absoluteGlob(written: string, home: string): string {
  const path = written.replace(/\\([ ()])/g, '$1').replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, () => home);
  // After a wildcard, `..` is no one folder. It stays, and is reported.
  const tidy = path.includes('*') && path.includes('/..', path.indexOf('*')) ? path : posix.normalize(path);
  const glob = tidy.replace(/^\.(\/|$)/, '').replace(/\/$/, '/**') || '**';
  return /^(\/|\*\*(\/|$))/.test(glob) ? glob : `**/${glob}`;
}
