import { findPhrase } from './phrases.ts';
import { withUnsplitSecrets } from './private.ts';
import { lastWords } from './tail.ts';
import type { MatchOptions, Verdict } from './types.ts';

const SENTENCE_BREAK = /(?<=[.!?])\s/;

const COMPLETIONS = [
  'done',
  'all set',
  'that is it',
  "that's it",
  'copied to clipboard',
  'found it',
  'here you go',
  "here's your",
  'here is your',
  'shipped',
  'deployed',
  'checkpoint saved',
  'committed and pushed',
];
const BUILD_NUMBER = /\bbuild \d+:/;

// The original's "go ahead?", "your call?" and "confirm?" are left out, because `question-mark` matches them first.
const WAITING_SIGNALS = [
  'want me to',
  'should I',
  'approve',
  'approval',
  'ready when you are',
  'waiting for',
  'need your',
];

/** The original matcher: the final sentence decides, and the last two are spoken. */
export function classicRules(message: string, options: MatchOptions): Verdict {
  const sentences = lastTwoLines(message)
    .flatMap((line) => withUnsplitSecrets(line).split(SENTENCE_BREAK))
    .filter((sentence) => sentence.trim())
    .slice(-2)
    .map((sentence) => sentence.trim());
  const final = sentences.at(-1) ?? '';
  const decide = (rule: string, waiting: boolean, matched: string | undefined): Verdict | undefined =>
    matched === undefined
      ? undefined
      : { waiting, ...(waiting ? lastWords(sentences) : { tail: '' }), rule, sentences, matched };

  return (
    decide('own-done-phrase', false, findPhrase(final, options.done)) ??
    decide('own-waiting-phrase', true, findPhrase(final, options.waiting)) ??
    decide('completion-phrase', false, findPhrase(final, COMPLETIONS) ?? BUILD_NUMBER.exec(final.toLowerCase())?.[0]) ??
    decide('question-mark', true, final.includes('?') ? '?' : undefined) ??
    decide('waiting-phrase', true, findPhrase(final, WAITING_SIGNALS)) ?? {
      waiting: false,
      tail: '',
      rule: 'no-signal',
      sentences,
    }
  );
}

/** The last two lines that are not blank. It searches from the end, so a long message costs nothing extra. */
function lastTwoLines(message: string): string[] {
  const lines: string[] = [];
  for (let end = message.length; end > 0 && lines.length < 2; ) {
    let start = end;
    while (start > 0 && message[start - 1] !== '\n' && message[start - 1] !== '\r') start--;
    const line = message.slice(start, end);
    if (line.trim()) lines.unshift(line);
    end = start - 1;
  }
  return lines;
}
