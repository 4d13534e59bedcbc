import { expect, test } from 'vitest';
import examples from '../../fixtures/messages/rules.json';
import { BARE_QUESTION_RULES } from '../../matcher/default/bare-question.ts';
import { SENTENCE_RULES } from '../../matcher/default/judge.ts';
import { matchMessage } from '../../matcher/index.ts';

const rules = [SENTENCE_RULES, BARE_QUESTION_RULES].flatMap((list) =>
  list.map(({ name }, index) => ({ name, list, index })),
);

test('the examples name every rule once, in the order of the rules', () => {
  expect(Object.keys(examples)).toEqual(rules.map(({ name }) => name));
});

test.each(rules)('the example of $name fails without that rule', ({ name, list, index }) => {
  const { text, rule } = examples[name];
  expect(matchMessage(text).rule).toBe(rule);
  const removed = list.splice(index, 1);
  try {
    expect(matchMessage(text).rule).not.toBe(rule);
  } finally {
    list.splice(index, 0, ...removed);
  }
});
