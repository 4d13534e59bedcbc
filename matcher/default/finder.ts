import type { Language, Phrases } from '../languages/types.ts';
import { findListed } from './notation.ts';
import type { Sentence } from './sentences.ts';
import { readWords, type SentenceWords, withoutSpaces } from './words.ts';

export type ListName = Exclude<keyof Phrases, 'cues'>;

/** A message's last sentences, and the means to look phrases up in them. */
export interface PhraseFinder {
  sentences: readonly Sentence[];
  words(sentence: Sentence): SentenceWords;
  /** The words of the sentence that fit that list, in any of the message's languages. */
  find(sentence: Sentence, list: ListName): string | undefined;
}

const BY_CUE: readonly ListName[] = ['blockers', 'questions', 'requests', 'closers', 'softOffers', 'machineWaits'];

const loaded = new Map<Language, Phrases>();

function phrasesOf(language: Language): Phrases {
  const phrases = loaded.get(language) ?? language.phrases();
  loaded.set(language, phrases);
  return phrases;
}

export function createFinder(sentences: readonly Sentence[], languages: readonly Language[]): PhraseFinder {
  const known = new Map<Sentence, SentenceWords>();
  const words = (sentence: Sentence) => {
    const found = known.get(sentence) ?? readWords(sentence.masked);
    known.set(sentence, found);
    return found;
  };
  const hasCue = (sentence: Sentence, cues: readonly string[]) =>
    sentence.mark ||
    sentence.leadsOn ||
    words(sentence)
      .plain.split(' ')
      .some((word) => cues.includes(word));
  const find = (sentence: Sentence, list: ListName) => {
    for (const language of languages) {
      const { spaced } = language;
      const { cues, [list]: phrases } = phrasesOf(language);
      if (cues && BY_CUE.includes(list) && !hasCue(sentence, cues)) continue;
      const found = phrases && findListed(spaced ? words(sentence) : withoutSpaces(words(sentence)), phrases, spaced);
      if (found) return found;
    }
    return undefined;
  };
  return { sentences, words, find };
}
