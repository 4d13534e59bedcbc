import { deWords } from './de.ts';
import { enWords } from './en.ts';
import { esWords } from './es.ts';
import { frWords } from './fr.ts';
import { itWords } from './it.ts';
import { jaWords } from './ja.ts';
import { koWords } from './ko.ts';
import { plWords } from './pl.ts';
import { ptWords } from './pt.ts';
import { ruWords } from './ru.ts';
import { trWords } from './tr.ts';
import type { OwnWords } from './types.ts';
import { ukWords } from './uk.ts';
import { viWords } from './vi.ts';
import { zhWords } from './zh.ts';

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
