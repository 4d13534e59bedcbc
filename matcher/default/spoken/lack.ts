// What an ask lacks when it is heard alone.

import { BARE_POINTERS, BEFORE_POINTING_THAT, EMPTY_WORDS, KINDS_OF_THING } from '../../languages/en.ts';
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
  if (first !== masked && substanceOf(first) <= 0) return 'subject';
  const mostSubstance = !isEnglish ? 4 : first === masked || masked.length <= 2 * SHORT_LENGTH ? 2 : 1;
  if ((isPlural || passage.has(opening, 'pointers')) && substanceOf(first) <= mostSubstance) return 'subject';
  if (isEnglish && passage.sentences[index]?.mark && pointsOutside(words)) return 'subject';
  if (isEnglish && !first.includes(MASK) && !first.includes('(') && namesOnlyKind(opening)) return 'subject';
  // "Run these tests and send me the log", "run the commands above".
  const [clause = ''] = first.split(' and ');
  const pointsUp = passage.has(spaced(clause), 'plurals') || spaced(clause).endsWith(' above ');
  if (isEnglish && pointsUp && substanceOf(clause) <= 3) return 'subject';
  return lengthOf(masked) <= SHORT_LENGTH ? 'lead' : 'nothing';
}

const isPointer = (word: string, at: number, all: readonly string[]) =>
  BARE_POINTERS.includes(word) || (word === 'that' && BEFORE_POINTING_THAT.includes(` ${all[at - 1]} `));

/** Whether a pointer comes with only the kind of thing that it means: "this simplification", "these four changes". */
function namesOnlyKind(words: string): boolean {
  const all = words.trim().split(' ');
  const isKind = (word: string) => KINDS_OF_THING.includes(` ${word.replace(/(?:(?<=x|ch)e)?s$/, '')} `);
  return all.some((word, at) => {
    if (word === 'it' || !isPointer(word, at, all)) return false;
    const after = all.slice(at + 1, at + 4);
    const kind = after.findIndex(isKind);
    // Two words before the kind, as in "these oven timer fixes", do name the thing.
    return kind !== -1 && tellingWords(after.slice(0, kind).join(' ')).length < 2;
  });
}

/**
 * Whether the first thing that a sentence speaks of is only pointed at, however much follows: "add this to the
 * backlog", "start that refactor". Nothing before the pointer can be what it means.
 */
export function pointsOutside(words: string): boolean {
  const all = words.trim().split(' ');
  const at = all.findIndex(isPointer);
  if (at === -1 || tellingWords(all.slice(0, at).join(' ')).length > MOST_VERBS) return false;
  return tellingWords(all[at + 1] ?? '').length === 0;
}
