import { SECRET_WORDS, type SecretWords } from './words.ts';

/** A letter of a script that puts spaces between words. Ranges, because a property class is slow to compile. */
const LETTER = '[a-z\\u00c0-\\u052f\\u1e00-\\u1eff]';

const SOURCES = {
  link: () => `^(?:${anyOf('links')}|[-–—→=:|]|[-=]>)$`,
  denseLink: () => `(?:${anyOf('links')})$`,
  owner: () => `^(?:${anyOf('owners')})$`,
  remark: () => `^(?:${anyOf('remarks')})$`,
};

const compiled: Partial<Record<keyof typeof SOURCES, RegExp>> = {};

/** One kind of word in all languages at once, since a note is too short to tell its language. Built at first use. */
export function patternOf(kind: keyof typeof SOURCES): RegExp {
  compiled[kind] ??= new RegExp(SOURCES[kind](), 'i');
  return compiled[kind];
}

let cued: { cues: string[]; table: SecretWords }[] | undefined;
/** By language. The pattern of all languages has no key. */
const names = new Map<SecretWords | undefined, RegExp>();

/**
 * Finds the names of secrets in this lower-case text, and is undefined if it can hold none. Compiling the names of all
 * languages is a tenth of a hook's own work, and most texts need one language or none.
 */
export function namesFor(lower: string): RegExp | undefined {
  cued ??= Object.values(SECRET_WORDS).map((table) => ({ cues: table.cues.split('|'), table }));
  const isInText = (cue: string) => lower.includes(cue);
  const [first, second] = cued.filter(({ cues }) => cues.some(isInText));
  if (!first) return undefined;
  const only = second ? undefined : first.table;
  const list = (name: keyof SecretWords) => anyOf(name, only && [only]);
  const pattern = names.get(only) ?? new RegExp(`(${list('phrases')})|(${list('passwords')})|${list('tokens')}`, 'g');
  names.set(only, pattern);
  return pattern;
}

function anyOf(list: keyof SecretWords, tables: SecretWords[] = Object.values(SECRET_WORDS)): string {
  return tables
    .flatMap((table) => table[list] ?? [])
    .join('|')
    .replaceAll('*', `${LETTER}{0,8}`);
}
