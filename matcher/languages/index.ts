// Each language's file has how it asks, our own words in it, and its words for the ear. They are separate exports, so
// that the hook can leave one out.
import { de, deSpeech, deWords } from './de.ts';
import { en, enSpeech, enWords } from './en.ts';
import { es, esSpeech, esWords } from './es.ts';
import { fr, frSpeech, frWords } from './fr.ts';
import { it, itSpeech, itWords } from './it.ts';
import { ja, jaSpeech, jaWords } from './ja.ts';
import { ko, koSpeech, koWords } from './ko.ts';
import type { OwnWords } from './own-words.ts';
import { pl, plSpeech, plWords } from './pl.ts';
import { pt, ptSpeech, ptWords } from './pt.ts';
import { ru, ruSpeech, ruWords } from './ru.ts';
import type { SpeechWords } from './speech-words.ts';
import { tr, trSpeech, trWords } from './tr.ts';
import type { Language } from './types.ts';
import { uk, ukSpeech, ukWords } from './uk.ts';
import { vi, viSpeech, viWords } from './vi.ts';
import { zh, zhSpeech, zhWords } from './zh.ts';

/** A table with neither `script` nor `markers` is always used. */
export const LANGUAGES: readonly Language[] = [en, de, es, fr, it, ja, ko, pl, pt, ru, tr, uk, vi, zh];

export const OWN_WORDS: readonly OwnWords[] = [
  enWords,
  deWords,
  esWords,
  frWords,
  itWords,
  jaWords,
  koWords,
  plWords,
  ptWords,
  ruWords,
  trWords,
  ukWords,
  viWords,
  zhWords,
];

/** By ISO 639-1 code. English comes first, and so wins a tie. */
export const SPEECH_WORDS: Readonly<Record<string, SpeechWords>> = {
  en: enSpeech,
  de: deSpeech,
  es: esSpeech,
  fr: frSpeech,
  it: itSpeech,
  ja: jaSpeech,
  ko: koSpeech,
  pl: plSpeech,
  pt: ptSpeech,
  ru: ruSpeech,
  tr: trSpeech,
  uk: ukSpeech,
  vi: viSpeech,
  zh: zhSpeech,
};
