import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { reportsCompletion } from '../../matcher/default/completion.ts';
import { defaultRules } from '../../matcher/default/rules.ts';
import { LANGUAGES } from '../../matcher/languages/index.ts';
import type { Language } from '../../matcher/languages/types.ts';

/** The rules that may decide each list's examples. */
const RULE_OF_LIST = {
  denials: 'no-signal',
  blockers: 'blocker',
  closers: 'closer',
  rhetorical: 'rhetorical',
  softOffers: 'soft-offer',
  machineWaits: 'machine-wait',
  questions: 'question',
  markedQuestions: 'question',
  requests: 'request',
  promises: ['request', 'blocker'],
  sequels: ['request', 'question-mark'],
  steps: 'request',
  pleas: 'request',
  courtesies: 'no-signal',
  stepShapes: 'request',
  statements: 'no-signal',
  trials: 'request',
  reportBacks: 'request',
  contingencies: ['closer', 'soft-offer', 'no-signal'],
  lookouts: 'request',
  obstacles: 'request',
  assents: 'blocker',
  consents: 'blocker',
  holds: 'blocker',
  habits: ['soft-offer', 'no-signal'],
  waits: 'blocker',
  yours: 'blocker',
  possessives: 'blocker',
  gates: 'blocker',
  replies: 'request',
  exemptions: ['machine-wait', 'no-signal'],
  grants: 'no-signal',
  deeds: 'no-signal',
  samples: 'no-signal',
  needs: 'request',
  unknowns: 'question-mark',
  observations: 'question-mark',
  details: 'question-mark',
  preferences: ['request', 'question-mark'],
  dissents: 'request',
  addresses: ['question', 'question-mark'],
  alternatives: 'question',
  stakes: 'blocker',
  vagueActs: 'closer',
  vagueThings: 'closer',
  leadIns: 'no-signal',
  questionLists: 'question-mark',
  recommendations: 'question-mark',
  answers: 'rhetorical',
  withdrawals: 'withdrawn',
};

/** What each of these lists' examples must report. */
const COMPLETION_OF_LIST = { completions: true, provisos: false, unfinished: false };

/** Some wordings of these phrases have no cue, so those count only with a question mark, a final colon or a cue nearby. */
const PARTLY_CUED = [
  // "Any objections before I merge."
  '^^(any|anything|is there anything|are there any) ... before (i|we)',
  // "Want a review first, or go ahead."
  '^^(would you like|do you want|want|do you need|need|shall i|should i|can i) ... or (shall i|should i|should we|shall we|proceed|go ahead|move on|is this|is that)',
  // "Respond with the name and I'll add it."
  "(^|please|just|then|and|now|so|or|kindly) (say|reply|respond|type|answer|confirm) ... (and|then) (i'll|i will|i can|we'll)",
];

const examplesOf = (code: string): Record<string, string[]> =>
  JSON.parse(readFileSync(new URL(`../../fixtures/messages/phrases/${code}.json`, import.meta.url), 'utf8'));

function passes(example: string, list: string, tables = LANGUAGES): boolean {
  if (list in COMPLETION_OF_LIST) return reportsCompletion(example, tables) === COMPLETION_OF_LIST[list];
  const { rule } = defaultRules(example, {}, tables);
  return [RULE_OF_LIST[list]].flat().includes(rule);
}

function tablesWithout(table: Language, list: string, phrase: string): Language[] {
  const all = table.phrases();
  const rest = { ...all, [list]: all[list].filter((other) => other !== phrase) };
  return LANGUAGES.map((other) => (other === table ? { ...table, phrases: () => rest } : other));
}

/** Every wording of a phrase has a cue if one of its parts has a cue in each alternative. */
function alwaysHasCue(phrase: string, cues: readonly string[]): boolean {
  const hasCue = (words: string) => words.split(/[ ^$]/).some((word) => cues.includes(word));
  return phrase.split(/[()]/).some((part) => part.split('|').every(hasCue));
}

describe.each(LANGUAGES)('$code', (table) => {
  const { cues, ...lists } = table.phrases();
  const examples = examplesOf(table.code);

  test.each(Object.keys(examples))('each example of %s is decided by that list', (list) => {
    expect(examples[list].filter((example) => !passes(example, list))).toEqual([]);
  });

  test.each(Object.keys(lists))('each phrase of %s has an example that fails without it', (list) => {
    const unneeded = lists[list].filter((phrase, index) => {
      const tables = tablesWithout(table, list, phrase);
      // Examples are in the order of their phrases, so the first one tried is usually the right one.
      const all = examples[list] ?? [];
      return ![...all.slice(index), ...all.slice(0, index)].some(
        (example) => passes(example, list) && !passes(example, list, tables),
      );
    });
    expect(unneeded, `Add an example to fixtures/messages/phrases/${table.code}.json, or delete the phrase`).toEqual(
      [],
    );
  });

  if (!cues) return;
  test('every phrase that asks without a question mark holds a cue', () => {
    const asking = ['blockers', 'questions', 'requests', 'assents', 'consents', 'dissents', 'obstacles'].flatMap(
      (list) => lists[list],
    );
    expect(asking.filter((phrase) => !alwaysHasCue(phrase, cues))).toEqual(PARTLY_CUED);
  });
});
