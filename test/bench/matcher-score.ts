import { matchMessage } from '../../matcher/index.ts';
import { toSpeech } from '../../matcher/speech.ts';
import { median } from './report.ts';

const lettersOf = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** An ask of which nothing is left is held by every tail, and must not count. */
const holds = (tail, ask) => lettersOf(ask) !== '' && lettersOf(tail).includes(lettersOf(ask));

/** Bold, a bracket or a quotation may close after the mark. */
const endsInMark = (text) => /[?？][\s*_)"”]*$/.test(text);

/** Each item with its verdict, and the time of a second run, when the code is compiled. */
export function judgeAll(items, rules) {
  for (const { text } of items) matchMessage(text, { rules });
  return items.map((item) => {
    const start = performance.now();
    const verdict = matchMessage(item.text, { rules });
    const ms = performance.now() - start;
    const hasAsk = item.label === 'wait' && verdict.waiting && Boolean(item.ask);
    const covered = hasAsk && holds(verdict.tail, toSpeech(item.ask));
    return { ...item, verdict, ms, hasAsk, covered, coveredRaw: hasAsk && holds(verdict.tail, item.ask) };
  });
}

/** Every share is a pair, [count, out of]. `unclear` counts towards none but its own. */
export function score(results) {
  const share = (among, test) => [among.filter(test).length, among.length];
  const labelled = (label) => results.filter((result) => result.label === label);
  const spoke = ({ verdict }) => verdict.waiting;
  const alarms = [...labelled('wait'), ...labelled('done')].filter(spoke);
  const asks = results.filter(({ hasAsk }) => hasAsk);
  return {
    precision: share(alarms, ({ label }) => label === 'wait'),
    recall: share(labelled('wait'), spoke),
    unmarkedRecall: share(
      labelled('wait').filter(({ text }) => !endsInMark(text)),
      spoke,
    ),
    coverage: share(asks, ({ covered }) => covered),
    rawCoverage: share(asks, ({ coveredRaw }) => coveredRaw),
    unclear: share(labelled('unclear'), spoke),
    medianMs: median(results.map(({ ms }) => ms)),
  };
}

export function mistakeOf({ label, verdict, hasAsk, covered }) {
  if (label === 'done' && verdict.waiting) return 'FALSE ALARM';
  if (label === 'wait' && !verdict.waiting) return 'MISSED WAIT';
  return hasAsk && !covered ? 'ASK NOT SPOKEN' : undefined;
}
