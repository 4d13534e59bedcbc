// What an ask lacks when it is heard alone.

import { BARE_POINTERS, EMPTY_WORDS } from '../../languages/en.ts';
import { MASK } from '../mask.ts';
import { lengthOf } from './brief.ts';
import { type Passage, spaced } from './passage.ts';

/**
 * `options`: it asks for a choice and names none. `number`: it asks for one by its number. `subject`: it does not
 * say what it is about, or only points at it. `lead`: it does say so, but in very few words.
 */
export type Lack = 'options' | 'number' | 'subject' | 'lead' | 'nothing';

const SHORT_LENGTH = 28;
/** Without a list of its empty words, a language is taken to spend this much on asking, and this much on a word. */
const FRAME_LENGTH = 24;
const WORD_LENGTH = 12;

/** As in "commit and push it". */
const MOST_VERBS = 2;

let empty: Set<string> | undefined;

/** The words that tell what a text is about. */
export function tellingWords(words: string): string[] {
  empty ??= new Set(EMPTY_WORDS.split(' '));
  return words.split(' ').filter((word) => word.length > 1 && !empty?.has(word));
}

export function lackOf(passage: Passage, index: number): Lack {
  const masked = passage.sentences[index]?.masked ?? '';
  const words = passage.words(index);
  const { isEnglish } = passage;
  // A name in code or quotation marks counts as two words.
  const substanceOf = (text: string) => {
    const named =
      text.split(MASK).filter(Boolean).length - 1 + Number(text.startsWith(MASK)) + Number(text.endsWith(MASK));
    const said = isEnglish
      ? tellingWords(spaced(text)).length
      : (lengthOf(text.replaceAll(MASK, '')) - FRAME_LENGTH) / WORD_LENGTH;
    return said + 2 * named;
  };
  const substance = substanceOf(masked);
  const hasAlternatives = passage.has(words, 'alternatives');
  if (passage.has(words, 'numbers')) return 'number';
  if (passage.has(words, 'choices') && substance <= (hasAlternatives ? 1 : 4)) return 'options';
  if (substance <= (hasAlternatives && !isEnglish ? -1 : 1)) return 'subject';
  // In "Apply it, or move on to the parser?", the second half explains nothing about the first.
  const [first = ''] = masked.split(' or ');
  const opening = first === masked ? words : spaced(first);
  const isPlural = passage.has(opening, 'plurals');
  if (first !== masked && passage.has(opening, 'choices') && (isPlural || substanceOf(first) <= 0)) return 'options';
  const mostSubstance = !isEnglish ? 4 : first === masked || masked.length <= 2 * SHORT_LENGTH ? 2 : 1;
  if ((isPlural || passage.has(opening, 'pointers')) && substanceOf(first) <= mostSubstance) return 'subject';
  if (isEnglish && passage.sentences[index]?.mark && pointsOutside(words)) return 'subject';
  return lengthOf(masked) <= SHORT_LENGTH ? 'lead' : 'nothing';
}

/**
 * Whether the first thing that a sentence speaks of is only pointed at, however much follows: "add this to the
 * backlog", "start that refactor". Nothing before the pointer can be what it means.
 */
export function pointsOutside(words: string): boolean {
  const all = words.trim().split(' ');
  const at = all.findIndex((word) => BARE_POINTERS.includes(word));
  if (at === -1 || tellingWords(all.slice(0, at).join(' ')).length > MOST_VERBS) return false;
  return tellingWords(all[at + 1] ?? '').length === 0;
}
