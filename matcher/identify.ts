// Which language each stretch of a text is in, so that a voice of that language can read it.
import { toWords } from './default/words.ts';
import { LANGUAGES, SPEECH_WORDS } from './languages/index.ts';
import type { Language } from './languages/types.ts';

export interface LanguageRun {
  text: string;
  /** ISO 639-1, or `UNKNOWN_LANGUAGE`. */
  language: string;
}

/** ISO 639-2's code for a language that could not be told. */
export const UNKNOWN_LANGUAGE = 'und';

/** The languages that each script may be in. The first is assumed where nothing speaks for another. */
const SCRIPTS: readonly { letter: RegExp; languages: readonly [string, ...string[]] }[] = [
  { letter: /\p{sc=Latin}/u, languages: ['en', 'de', 'es', 'fr', 'it', 'pl', 'pt', 'tr', 'vi'] },
  { letter: /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u, languages: ['zh', 'ja'] },
  { letter: /\p{sc=Hangul}/u, languages: ['ko'] },
  { letter: /\p{sc=Cyrillic}/u, languages: ['ru', 'uk'] },
  { letter: /\p{sc=Greek}/u, languages: ['el'] },
  { letter: /\p{scx=Arabic}/u, languages: ['ar'] },
  { letter: /\p{sc=Hebrew}/u, languages: ['he'] },
  { letter: /\p{sc=Devanagari}/u, languages: ['hi'] },
  { letter: /\p{sc=Thai}/u, languages: ['th'] },
  { letter: /\p{L}/u, languages: [UNKNOWN_LANGUAGE] },
];
type Script = (typeof SCRIPTS)[number];
const [LATIN, HAN] = SCRIPTS;

/** Fewer Latin words than this, beside another script, are a name or a term. That script's voices read those. */
const LATIN_RUN_WORDS = 4;
/** A text is in a Latin language if it has more than this many Latin words to each other word. */
const LATIN_MAJORITY = 2;
const HAN_WORD_LETTERS = 2;
/** How much must speak for a language before it displaces the assumed one. One word may be a name or a loan. */
const LEAST_EVIDENCE = 1.2;

/** The text in stretches of one language each. `preferred` is assumed for text in its script that gives no sign. */
export function languageRuns(text: string, preferred = 'en'): LanguageRun[] {
  const stretches = byScript(text);
  const textIn = (script: Script) => stretches.map((each) => (each.script === script ? each.text : ' ')).join('');
  const scripts = new Set(stretches.map(({ script }) => script));
  const languages = new Map([...scripts].map((script) => [script, identify(textIn(script), script, preferred)]));
  const wordsIn = (isLatin: boolean) =>
    stretches.reduce((sum, each) => sum + ((each.script === LATIN) === isLatin ? countWords(each) : 0), 0);
  // In "Should I rename 用户 to user?", it is the other script that is the term.
  const isMostlyLatin = wordsIn(true) > LATIN_MAJORITY * wordsIn(false);
  const runs = stretches.map(({ text, script }, index) => {
    const isTerm = script === LATIN && !isMostlyLatin && countWords({ text, script }) < LATIN_RUN_WORDS;
    const host = (isTerm && (stretches[index - 1] ?? stretches[index + 1])?.script) || script;
    return { text, language: languages.get(host) ?? preferred };
  });
  return runs.length > 0 ? joinRuns(runs) : [{ text, language: preferred }];
}

function countWords({ text, script }: { text: string; script: Script }): number {
  if (script !== HAN) return text.trim().split(/\s+/).length;
  return Math.ceil(text.replace(/\P{L}/gu, '').length / HAN_WORD_LETTERS);
}

/** A run in another script, with each of its Latin terms as a run in English. */
export function withLatinApart(run: LanguageRun): LanguageRun[] {
  const runs = byScript(run.text).map(({ text, script }) => ({
    text: text.trim(),
    language: script === LATIN ? 'en' : run.language,
  }));
  return runs.length > 0 ? runs : [run];
}

/** Makes one run of neighbours in the same language. A run with nothing to pronounce goes with the one before it. */
export function joinRuns(runs: readonly LanguageRun[]): LanguageRun[] {
  const joined: LanguageRun[] = [];
  for (const run of runs) {
    const last = joined.at(-1);
    if (last && (last.language === run.language || !/[\p{L}\p{N}]/u.test(run.text))) last.text += run.text;
    else joined.push({ ...run });
  }
  return joined;
}

/** What is no letter stays with the letters before it. Empty for a text with no letters. */
function byScript(text: string): { text: string; script: Script }[] {
  const stretches: { text: string; script: Script }[] = [];
  let lead = '';
  for (const char of text) {
    const last = stretches.at(-1);
    const script = scriptAt(char);
    if (script && script !== last?.script) stretches.push({ text: (last ? '' : lead) + char, script });
    else if (last) last.text += char;
    else lead += char;
  }
  return stretches;
}

function scriptAt(char: string): Script | undefined {
  // Letters that belong to no script, such as µ and the ʼ of Ukrainian, begin no stretch.
  if (!/\p{L}/u.test(char) || /\p{scx=Common}|\u02bc/u.test(char)) return undefined;
  return SCRIPTS.find(({ letter }) => letter.test(char));
}

function identify(text: string, script: Script, preferred: string): string {
  const { languages } = script;
  const assumed = languages.includes(preferred) ? preferred : languages[0];
  if (languages.length === 1) return assumed;
  // A Japanese sentence always has kana. A few Han characters alone could be a name in either language.
  if (script === HAN) return /[ぁ-ヿ]/.test(text) ? 'ja' : text.length > 8 ? 'zh' : assumed;
  const tables = LANGUAGES.filter(({ code }) => languages.includes(code));
  const scores = new Map<string, number>();
  const count = (fitting: Language[]) => {
    for (const { code } of fitting) scores.set(code, (scores.get(code) ?? 0) + 1 / fitting.length);
  };
  for (const word of new Set(toWords(text.normalize()).split(' '))) {
    count(tables.filter((table) => vocabularyOf(table).words.has(word)));
    for (const letter of new Set(word.replace(/[ -~]/g, ''))) {
      const fitting = tables.filter((table) => vocabularyOf(table).letters.has(letter));
      if (fitting.length < tables.length) count(fitting);
    }
  }
  const scoreOf = (code: string) => scores.get(code) ?? 0;
  const best = languages.reduce((one, other) => (scoreOf(other) > scoreOf(one) ? other : one), assumed);
  const isClear = scoreOf(best) >= LEAST_EVIDENCE || (scoreOf(assumed) === 0 && /[^ -~]/.test(toWords(text)));
  return isClear ? best : assumed;
}

const vocabularies = new Map<Language, { words: Set<string>; letters: Set<string> }>();

/** The words of a table's phrases are those that an agent asks with, so they serve as its sample of the language. */
function vocabularyOf(table: Language) {
  const known = vocabularies.get(table);
  if (known) return known;
  const { pointers = '', choices = '' } = SPEECH_WORDS[table.code]?.signs ?? {};
  const sample = toWords([table.markers ?? '', pointers, choices, ...Object.values(table.phrases()).flat()].join(' '));
  const vocabulary = { words: new Set(sample.split(' ')), letters: new Set(sample) };
  vocabularies.set(table, vocabulary);
  return vocabulary;
}
