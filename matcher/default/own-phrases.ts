import { findPhrase } from '../phrases.ts';
import type { Sentence } from './sentences.ts';
import { stem } from './stemmer.cjs';
import { toWords } from './words.ts';

/** The first of a person's phrases that the sentence holds, as it stands or inflected. */
export function findOwnPhrase(sentence: Sentence, phrases: readonly string[] = []): string | undefined {
  if (phrases.length === 0 || sentence.kind === 'shown') return undefined;
  const words = toWords(sentence.masked).split(' ');
  return findPhrase(sentence.masked, phrases) ?? phrases.find((phrase) => hasInflected(words, phrase));
}

function hasInflected(words: readonly string[], phrase: string): boolean {
  // A phrase with symbols must match exactly: `toWords` would turn "C++" into "c" and "ready?" into "ready".
  if (/[!-&(-+./:-@[-`{-~]/.test(phrase)) return false;
  const wanted = toWords(phrase.normalize()).split(' ');
  if (!wanted[0]) return false;
  return words.some((_, start) => wanted.every((word, offset) => isSameWord(word, words[start + offset] ?? '')));
}

function isSameWord(one: string, other: string): boolean {
  if (one === other) return true;
  // The stemmer compiles many patterns, so it sees only words that begin alike.
  return one.length > 2 && other.startsWith(one.slice(0, one.length > 3 ? 3 : 2)) && stem(one) === stem(other);
}
