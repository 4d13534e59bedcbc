// Each language's file has how it asks, and our own words in it. They are two exports, so that the hook can leave one out.
import { de, deWords } from './de.ts';
import { en, enWords } from './en.ts';
import { es, esWords } from './es.ts';
import { fr, frWords } from './fr.ts';
import { it, itWords } from './it.ts';
import { ja, jaWords } from './ja.ts';
import { ko, koWords } from './ko.ts';
import type { OwnWords } from './own-words.ts';
import { pl, plWords } from './pl.ts';
import { pt, ptWords } from './pt.ts';
import { ru, ruWords } from './ru.ts';
import { tr, trWords } from './tr.ts';
import type { Language } from './types.ts';
import { uk, ukWords } from './uk.ts';
import { vi, viWords } from './vi.ts';
import { zh, zhWords } from './zh.ts';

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
