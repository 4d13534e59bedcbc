import { SECRET_WORDS, type SecretWords } from './words.ts';

/** A letter of a script that puts spaces between words. Ranges, because a property class is slow to compile. */
const LETTER = '[a-z\\u00c0-\\u052f\\u1e00-\\u1eff]';

const SOURCES = {
  name: () => `(${anyOf('phrases')})|(${anyOf('passwords')})|${anyOf('tokens')}`,
  link: () => `^(?:${anyOf('links')}|[-–—→=:|]|[-=]>)$`,
  denseLink: () => `(?:${anyOf('links')})$`,
  owner: () => `^(?:${anyOf('owners')})$`,
  remark: () => `^(?:${anyOf('remarks')})$`,
};

const compiled: Partial<Record<keyof typeof SOURCES, RegExp>> = {};

/**
 * One kind of word in all languages at once, since a note is too short to tell its language. Built at first use.
 * `name` is for text in lower case: every hook compiles it, and ignoring case would make that slower.
 */
export function patternOf(kind: keyof typeof SOURCES): RegExp {
  compiled[kind] ??= new RegExp(SOURCES[kind](), kind === 'name' ? 'g' : 'i');
  return compiled[kind];
}

function anyOf(list: keyof SecretWords): string {
  const tables: SecretWords[] = Object.values(SECRET_WORDS);
  return tables
    .flatMap((table) => table[list] ?? [])
    .join('|')
    .replaceAll('*', `${LETTER}{0,8}`);
}
