import type { Phrase } from '../languages/types.ts';
import { type SentenceWords, toWords } from './words.ts';

interface Prepared {
  phrase: Phrase;
  /** A sentence must hold one string of each part. */
  parts: string[][];
  /** How much of the phrase is in `parts`. */
  read: number;
  pattern?: RegExp;
}

const PART = /\(([^)]*)\)|[^ ()^$*.¿-][^()$*.]*/g;
const SPACE = '(?:[ ,]|(?<=[ ,]))';
const SYMBOLS: Record<string, string> = {
  '(': '(?:',
  ')': ')',
  '|': '|',
  '^^': '(?<=^,)',
  '^': '(?<=,)',
  $$: '(?=,?$)',
  $: '(?:(?=,)|(?<=,))',
  '*': '[^ ,]*',
  '...': '.*?',
};

const prepared = new Map<readonly Phrase[], Prepared[]>();

/**
 * Where the first fitting phrase matches `clauses`. Compiling a pattern costs far more than searching for text, so a
 * phrase is compiled only for a sentence that has all of its parts.
 */
export function findListed(
  words: SentenceWords,
  list: readonly Phrase[],
  spaced: boolean,
): RegExpExecArray | undefined {
  let phrases = prepared.get(list);
  if (!phrases) {
    phrases = list.map((phrase) => ({ phrase, parts: [], read: 0 }));
    prepared.set(list, phrases);
  }
  for (const entry of phrases) {
    if (!hasParts(words.plain, entry, spaced)) continue;
    entry.pattern ??= compile(entry.phrase, spaced);
    const found = entry.pattern.exec(words.clauses);
    if (found) return found;
  }
  return undefined;
}

/** Whether the text holds every part of the phrase. Parts are parsed on demand, as most phrases fail on the first. */
function hasParts(text: string, entry: Prepared, spaced: boolean): boolean {
  for (let index = 0; ; index++) {
    const choices = entry.parts[index] ?? readPart(entry, spaced);
    if (!choices) return true;
    let found = false;
    for (let at = 0; at < choices.length && !found; at++) found = text.includes(choices[at] as string);
    if (!found) return false;
  }
}

/** The alternatives of the next group, or the next run of words. */
function readPart(entry: Prepared, spaced: boolean): string[] | undefined {
  if (entry.read >= entry.phrase.length) return undefined;
  PART.lastIndex = entry.read;
  const found = PART.exec(entry.phrase);
  entry.read = found ? PART.lastIndex : entry.phrase.length;
  if (!found) return undefined;
  // An alternative is cut at its first symbol or punctuation. This is only a filter: the pattern checks the rest.
  const text = (found[1] ?? found[0]).replace(/\^+| ?[$*,.:?!，、？-][^|]*/g, '');
  const choices = (spaced ? text.trim() : text.replaceAll(' ', '')).split('|');
  entry.parts.push(choices);
  return choices;
}

function compile(phrase: Phrase, spaced: boolean): RegExp {
  const source = phrase.replace(/\^\^?|\$\$?|\.\.\.|[()|*]|[^()|*^$.]+|\./g, (token) => {
    const symbol = SYMBOLS[token];
    if (typeof symbol === 'string') return symbol;
    if (!spaced) return [...toWords(token).replaceAll(' ', '')].map((char) => `${char},?`).join('');
    return token
      .replaceAll('’', "'")
      .toLowerCase()
      .replace(/[^\w'\u00c0-\u1fff]+/g, SPACE);
  });
  return new RegExp(spaced ? `(?<=[ ,])(?:${source})${SPACE}` : source);
}
