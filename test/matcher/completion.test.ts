import { expect, test } from 'vitest';
import { isInconclusive, matchMessage } from '../../matcher/message.ts';

const judge = (text, options = {}) => isInconclusive(text, matchMessage(text, options), options);

test.each([
  'The key is in the top drawer.',
  'Not done yet.',
  'The upload starts once you are done.',
  'Waiting for the key.',
  'If it does not blink, try the other port.',
  'So far:\n\n- Backup: done\n- Signing: next',
  'The script prints `done` at its end.',
  'Der Schlüssel liegt in der Schublade.',
  '',
])('"%s" is inconclusive', (text) => expect(judge(text)).toBe(true));

test.each([
  'Want me to commit this?',
  'I will pick it up once you are done.',
  'All done.',
  'Done! The changes:\n\n- A new index\n- A faster query',
  'It was not done at first. Now it is done.',
  'All done. If you want, I can add a legend.',
  'The index is in place. Anything else?',
  'Paste the output here. Never mind, I found it.',
  'Fertig.',
])('"%s" is conclusive', (text) => expect(judge(text)).toBe(false));

test("a person's own done phrase is conclusive", () => {
  expect([judge('Over and out.'), judge('Over and out.', { done: ['over and out'] })]).toEqual([true, false]);
});

test('nothing is inconclusive under the classic rules', () => {
  expect(judge('The key is in the top drawer.', { rules: 'classic' })).toBe(false);
});
