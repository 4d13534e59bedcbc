import type { Verdict } from '../../../matcher/index.ts';
import { forOthers } from '../../../matcher/private.ts';

export interface Style {
  json?: boolean;
  explain?: boolean;
}

/** Which turn a verdict is for, under `--all`. */
export interface TurnLabel {
  turn: number;
  time?: string;
}

const MAX_SHOWN_CHARS = 400;

/** These rules look at no sentence, so their name would be all that there is to read. */
const REASONS: Record<string, string> = {
  answered: 'you have replied since the last message',
  interrupted: 'you interrupted the turn',
  'no-message': 'the agent wrote no text',
};

export function format(verdict: Verdict, { json, explain }: Style, label?: TurnLabel): string {
  const { waiting, tail, rule, matched, sentences = [] } = verdict;
  if (json) return JSON.stringify({ waiting, tail, rule, ...label, ...(explain && { matched, sentences }) });
  const line = waiting ? `WAIT:${tail}` : 'DONE';
  if (!explain) return line;
  return [
    line,
    ...(label ? [`  turn: ${label.turn}${label.time ? `, at ${label.time}` : ''}`] : []),
    `  rule: ${rule}${REASONS[rule] ? ` (${REASONS[rule]})` : ''}`,
    ...(matched === undefined ? [] : [`  matched: "${oneLine(matched)}"`]),
    ...sentenceLines(sentences, matched),
    ...(label ? [''] : []),
  ].join('\n');
}

/** An arrow points at the last sentence that has the matched words. */
function sentenceLines(sentences: readonly string[], matched: string | undefined): string[] {
  if (sentences.length === 0) return [];
  const words = matched?.toLowerCase();
  const deciding = words ? sentences.findLastIndex((sentence) => sentence.toLowerCase().includes(words)) : -1;
  const width = String(sentences.length).length;
  const lines = sentences.map(
    (sentence, index) =>
      `  ${index === deciding ? '>' : ' '} ${String(index + 1).padStart(width)}  ${oneLine(sentence)}`,
  );
  return ['  sentences:', ...lines];
}

/** A message can hold escape sequences and secrets, which must not reach the terminal. */
function oneLine(text: string): string {
  const line = forOthers(text)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  const half = MAX_SHOWN_CHARS / 2;
  return line.length <= MAX_SHOWN_CHARS ? line : `${line.slice(0, half)} … ${line.slice(-half)}`;
}
