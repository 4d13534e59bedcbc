import { SPEECH_WORDS } from '../../languages/index.ts';
import { languageOf } from '../../languages/language-of.ts';
import type { Signs } from '../../languages/speech-words.ts';
import type { Language } from '../../languages/types.ts';
import { namesPassword } from '../../private/named.ts';
import { hideAnnouncedSecrets } from '../../private.ts';
import { toSafe } from '../../written.ts';
import type { Block } from '../blocks.ts';
import type { Sentence } from '../sentences.ts';
import { toWords } from '../words.ts';

/** A message's last sentences, as those who choose what to say see them. Sentences go by their positions. */
export interface Passage {
  sentences: readonly Sentence[];
  /** Whether the message ends in English. */
  isEnglish: boolean;
  /** The indentation and marker of the sentence's block. */
  prefix(index: number): string;
  opensBlock(index: number): boolean;
  /** The sentence with its secrets hidden, so that it may be cut. */
  safe(index: number): string;
  /** Its words outside code, with a space at both ends. */
  words(index: number): string;
  has(words: string, list: keyof Signs): boolean;
  /** Whether the sentence's first word is in that list. */
  opensWith(index: number, list: keyof Signs): boolean;
}

const SAMPLE_SENTENCES = 5;

export function passageOf(
  sentences: readonly Sentence[],
  blocks: readonly Block[],
  languages: readonly Language[],
): Passage {
  const safe: string[] = [];
  const words: string[] = [];
  let isAboutPassword: boolean | undefined;
  const asksForPassword = () => {
    isAboutPassword ??= sentences.some(({ mark, leadsOn, text }) => (mark || leadsOn) && namesPassword(text));
    return isAboutPassword;
  };
  const passage: Passage = {
    sentences,
    isEnglish:
      languages.length === 1 ||
      languageOf(
        sentences
          .slice(-SAMPLE_SENTENCES)
          .map(({ masked }) => masked)
          .join(' '),
      ) === 'en',
    prefix: (index) => blocks[sentences[index]?.block ?? -1]?.prefix ?? '',
    opensBlock: (index) => sentences[index]?.block !== sentences[index - 1]?.block,
    safe(index) {
      if (safe[index] !== undefined) return safe[index];
      const before = sentences[index - 1];
      const text = sentences[index]?.text ?? '';
      // The options of "Which password?" are passwords, if they are single words that look like one.
      const isOffered = sentences[index]?.kind === 'item' && /^\S+(?: \(.*)?$/.test(text) && asksForPassword();
      const lead = before?.leadsOn ? before.text : undefined;
      safe[index] = [lead, isOffered && 'password'].reduce<string>(
        (each, words) => (words ? safeAfter(words, each) : each),
        toSafe(text),
      );
      return safe[index];
    },
    words(index) {
      words[index] ??= spaced(sentences[index]?.masked ?? '');
      return words[index];
    },
    has: (text, list) =>
      languages.some((language) => {
        const within = language.spaced ? text : text.replaceAll(' ', '');
        return phrasesOf(SPEECH_WORDS[language.code]?.signs[list] ?? '', language.spaced).some((each) =>
          within.includes(each),
        );
      }),
    opensWith: (index, list) => passage.has(firstWord(passage.words(index)), list),
  };
  return passage;
}

/** Where there are no spaces, four characters stand for a word. */
const firstWord = (words: string) =>
  words.charCodeAt(1) >= 0x3040 ? words.slice(0, 5) : `${words.slice(0, words.indexOf(' ', 1)).replace(/'.*/, '')} `;

export const spaced = (text: string) => ` ${toWords(text)} `;

/** Hides what the words before it betray, as "Password:" does on the line above or at the top of a column. */
export function safeAfter(before: string, safe: string): string {
  const lead = `${hideAnnouncedSecrets(before.replaceAll('*', ''))} `;
  const both = hideAnnouncedSecrets(lead + safe);
  return both.startsWith(lead) ? both.slice(lead.length) : safe;
}

const parsed = new Map<string, string[]>();

function phrasesOf(list: string, isSpaced: boolean): string[] {
  const known = parsed.get(list);
  if (known) return known;
  const phrases = list
    .split('|')
    .filter(Boolean)
    .map((phrase) => (isSpaced ? ` ${phrase} `.replace('* ', '') : phrase));
  parsed.set(list, phrases);
  return phrases;
}
