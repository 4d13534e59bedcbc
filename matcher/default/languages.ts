import type { Language } from '../languages/types.ts';
import { toWords } from './words.ts';

/** The tables of the languages that the text may be in. Leaving the others unread keeps the hook's start short. */
export function languagesOf(text: string, tables: readonly Language[]): Language[] {
  const words = new Set(toWords(text).split(' '));
  const letters = /[^ -~]/.test(text) ? text.replace(/[ -~]+/g, '').toLowerCase() : '';
  return tables.filter(({ script, markers }) => {
    if (!script && !markers) return true;
    if (letters && script?.some((range) => hasLetterIn(letters, range))) return true;
    return markers?.split(' ').some((marker) => words.has(marker));
  });
}

function hasLetterIn(letters: string, range: string): boolean {
  const [first = '', last = first] = range;
  for (const letter of letters) if (letter >= first && letter <= last) return true;
  return false;
}
