import type { Language, Phrases } from '../languages/types.ts';
import { MASK } from './mask.ts';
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
  /** What stands before and after those words, each as a sentence that can be looked up in turn. */
  split(sentence: Sentence, list: ListName): [Sentence, Sentence] | undefined;
}

/** What is known of a sentence so far, as several rules may ask for the same. */
interface Reading {
  words: SentenceWords;
  unspaced?: SentenceWords;
  cued: Map<Language, boolean>;
  found: Map<ListName, RegExpExecArray | undefined>;
}

const BY_CUE: readonly ListName[] = [
  'denials',
  'blockers',
  'questions',
  'requests',
  'closers',
  'softOffers',
  'machineWaits',
  'assents',
  'consents',
  'dissents',
  'obstacles',
];

const loaded = new Map<Language, Phrases>();

function phrasesOf(language: Language): Phrases {
  const phrases = loaded.get(language) ?? language.phrases();
  loaded.set(language, phrases);
  return phrases;
}

export function createFinder(sentences: readonly Sentence[], languages: readonly Language[]): PhraseFinder {
  const readings = new Map<Sentence, Reading>();
  const read = (sentence: Sentence) => {
    const reading = readings.get(sentence) ?? { words: readWords(sentence.masked), cued: new Map(), found: new Map() };
    readings.set(sentence, reading);
    return reading;
  };
  const search = (sentence: Sentence, list: ListName) => {
    const reading: Reading = read(sentence);
    if (reading.found.has(list)) return reading.found.get(list);
    const needsCue = !sentence.mark && !sentence.leadsOn && BY_CUE.includes(list);
    let found: RegExpExecArray | undefined;
    for (let at = 0; at < languages.length && !found; at++) {
      const language = languages[at] as Language;
      const phrases = phrasesOf(language)[list];
      if (!phrases || (needsCue && !hasCue(reading, language))) continue;
      found = findListed(wordsFor(reading, language), phrases, language.spaced);
    }
    reading.found.set(list, found);
    return found;
  };
  return {
    sentences,
    words: (sentence) => read(sentence).words,
    find: (sentence, list) => search(sentence, list)?.[0].replaceAll(',', ' ').trim(),
    split(sentence, list) {
      const found = search(sentence, list);
      if (!found) return undefined;
      const part = (from: number, to?: number) => ({
        ...sentence,
        masked: found.input.slice(from, to).replaceAll('_', MASK),
      });
      return [part(0, found.index), part(found.index + found[0].length)];
    },
  };
}

function hasCue({ words, cued }: Reading, language: Language): boolean {
  const { cues } = phrasesOf(language);
  if (!cues) return true;
  const has = cued.get(language) ?? words.plain.split(' ').some((word) => cues.includes(word));
  cued.set(language, has);
  return has;
}

function wordsFor(reading: Reading, { spaced }: Language): SentenceWords {
  if (spaced) return reading.words;
  reading.unspaced ??= withoutSpaces(reading.words);
  return reading.unspaced;
}
