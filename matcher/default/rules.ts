import { LANGUAGES } from '../languages/index.ts';
import type { MatchOptions, Verdict } from '../types.ts';
import { lastBlocks } from './blocks.ts';
import { type Following, REACH } from './candidate.ts';
import { createFinder, type PhraseFinder } from './finder.ts';
import { type Finding, judge } from './judge.ts';
import { languagesOf } from './languages.ts';
import { findOwnPhrase } from './own-phrases.ts';
import { type Sentence, splitSentences } from './sentences.ts';
import { spokenAsk } from './spoken.ts';

const LIST_DISCOUNT = 0.3;
/** A heading counts as this many characters, because a new section makes an earlier ask less likely to stand. */
const HEADING_DISTANCE = 200;
const DENSE_SCRIPT_WEIGHT = 2;
const MAX_ASKS = 8;

/** Judges sentences from the end of the message backwards, until no kind of ask could reach the end. */
export function defaultRules(message: string, options: MatchOptions, tables = LANGUAGES): Verdict {
  const blocks = lastBlocks(message);
  const languages = languagesOf(blocks.map(({ text }) => text).join(' '), tables);
  const finder = createFinder(splitSentences(blocks, languages), languages);
  const { asks, silent } = scan(finder, options);
  const own = asks.find(({ rule }) => rule === 'own-waiting-phrase');
  const decider = own ?? asks[0] ?? silent;
  const from = Math.min(asks.at(-1)?.index ?? decider?.index ?? Infinity, finder.sentences.length - 3);
  const sentences = finder.sentences.slice(Math.max(0, from)).map(({ text }) => text);
  if (!decider) return { waiting: false, tail: '', rule: 'no-signal', sentences };
  const { waiting, rule, matched } = decider;
  const words = waiting ? spokenAsk(finder, asks.toReversed(), { message, blocks, languages }) : { tail: '' };
  return { waiting, ...words, rule, sentences, matched };
}

/** The asks from last to first, and the last reason for silence. */
function scan(finder: PhraseFinder, options: MatchOptions): { asks: Finding[]; silent?: Finding } {
  const asks: Finding[] = [];
  let silent: Finding | undefined;
  const after: Following = { distance: 0, prose: 0, items: 0 };
  for (let index = finder.sentences.length - 1; index >= 0; index--) {
    if (after.distance > REACH.question || asks.length >= MAX_ASKS) break;
    const sentence = finder.sentences[index] as Sentence;
    const done = findOwnPhrase(sentence, options.done);
    if (done) return { asks, silent: { index, waiting: false, rule: 'own-done-phrase', matched: done } };
    const own = after.distance <= REACH.request && findOwnPhrase(sentence, options.waiting);
    const finding = own
      ? { index, waiting: true, rule: 'own-waiting-phrase', matched: own }
      : judge({ finder, index, sentence, next: finder.sentences[index + 1], after });
    if (finding?.waiting) {
      const withdrawn = own ? undefined : findWithdrawal(finder, index);
      if (withdrawn) return { asks, silent: withdrawn };
      asks.push(finding);
      continue;
    }
    if (finding?.rule === 'closer') dropOptions(finder, index, asks);
    silent ??= finding;
    if (finding?.rule !== 'closer') pass(sentence, after);
  }
  return { asks, silent };
}

function pass({ kind, text }: Sentence, after: Following): void {
  // Chinese, Japanese and Korean say as much in far fewer characters.
  const length = text.length * (isDense(text) ? DENSE_SCRIPT_WEIGHT : 1);
  if (kind === 'heading') after.distance += HEADING_DISTANCE;
  else after.distance += length * (kind === 'prose' ? 1 : LIST_DISCOUNT);
  // An aside in brackets is not counted as prose, because it does not answer the question before it.
  if (kind === 'prose' && text[0] !== '(') after.prose++;
  if (kind === 'item') after.items++;
}

function isDense(text: string): boolean {
  const code = text.charCodeAt(text.length >> 1);
  return (code >= 0x3000 && code < 0xd800) || text.endsWith('。');
}

function findWithdrawal(finder: PhraseFinder, ask: number): Finding | undefined {
  for (const [offset, sentence] of finder.sentences.slice(ask + 1).entries()) {
    const matched = sentence.kind === 'prose' && !sentence.mark && finder.find(sentence, 'withdrawals');
    if (matched) return { index: ask + 1 + offset, waiting: false, rule: 'withdrawn', matched };
  }
  return undefined;
}

/** Drops the bare questions listed under a closer such as "What next?", because they are only its options. */
function dropOptions({ sentences }: PhraseFinder, closer: number, asks: Finding[]): void {
  if (sentences[closer]?.kind !== 'prose') return;
  const isOption = ({ index, rule }: Finding) =>
    rule === 'question-mark' && sentences.slice(closer + 1, index + 1).every(({ kind }) => kind === 'item');
  while (asks.length > 0 && isOption(asks.at(-1) as Finding)) asks.pop();
}
