import { MASK } from './mask.ts';

/** What separates words. Letters are given as ranges, because a Unicode property class is slow to compile. */
const NO_WORD = /[^\w'\u00c0-\u1fff\u3005-\u3007\u3040-\u30fa\u30fc-\ud7ff\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]+/g;
const CLAUSE_BREAK = /[,;:()—–，；：、（）¿]| --? /;
const MASKED = new RegExp(`${MASK}+`, 'g');

/** Lower-case words with one space between them. */
export function toWords(text: string): string {
  // The lower case of Turkish İ would be an i and a combining dot.
  const words = text.replaceAll('İ', 'i').toLowerCase().replaceAll('’', "'").replace(NO_WORD, ' ');
  if (!words.includes("'")) return words.trim();
  return ` ${words} `.replaceAll(" '", ' ').replaceAll("' ", ' ').replaceAll('  ', ' ').trim();
}

/** A sentence in the form that phrases are matched against. */
export interface SentenceWords {
  /** Only the words. */
  plain: string;
  /** With a comma at both ends, and in place of the space between two clauses. */
  clauses: string;
}

export function readWords(masked: string): SentenceWords {
  const said = masked.replaceAll('_', ' ');
  const text = said.includes(MASK) ? said.replace(MASKED, ' _ ') : said;
  const clauses = text.split(CLAUSE_BREAK).map(toWords).filter(Boolean);
  return { plain: ` ${clauses.join(' ')} `, clauses: `,${clauses.join(',')},` };
}

export function withoutSpaces({ plain, clauses }: SentenceWords): SentenceWords {
  return { plain: plain.replaceAll(' ', ''), clauses: clauses.replaceAll(' ', '') };
}
