// A report of finished work may hold the words of an ask. These rules know it by the agent's past tense.
import type { Candidate } from './candidate.ts';
import type { ListName } from './finder.ts';

/** Beside listed questions, any of these shows that they are the agent's own. */
const OWN_QUESTIONS: readonly ListName[] = ['unknowns', 'questionLists', 'requests', 'promises', 'provisos'];

/** "With your approval, I merged it.": the consent was given, and the rest of the sentence asks nothing. */
export function isPastConsent({ finder, sentence }: Candidate): boolean {
  const [head, rest] = (!sentence.mark && finder.split(sentence, 'grants')) || [];
  if (!head || !rest || !finder.find(rest, 'deeds') || finder.find(sentence, 'promises')) return false;
  return ![head, rest].some((part) => finder.find(part, 'requests') ?? finder.find(part, 'waits'));
}

/** "I wrote the quiz. A sample:", and a list of nothing but questions. */
export function isSampleQuestion({ finder, index, sentence }: Candidate): boolean {
  if (sentence.kind !== 'item' || !sentence.mark) return false;
  const { sentences } = finder;
  const start = sentences.findLastIndex(({ kind }, at) => at < index && kind !== 'item');
  const lead = sentences[start];
  if (!lead?.leadsOn || !finder.find(lead, 'samples')) return false;
  const end = sentences.findIndex(({ kind }, at) => at > index && kind !== 'item');
  if (!sentences.slice(start + 1, end === -1 ? undefined : end).every(({ mark }) => mark)) return false;
  const paragraph = sentences.filter(({ block }) => block === lead.block);
  if (!paragraph.some((each) => finder.find(each, 'deeds'))) return false;
  return !paragraph.some((each) => each.mark || OWN_QUESTIONS.some((list) => finder.find(each, list)));
}
