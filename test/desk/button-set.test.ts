import { expect, test } from 'vitest';
import { buttonSetFor } from '../../daemon/outlets/push/button-set.ts';
import { ownWords } from '../../src/config/language.ts';
import { isYesOrNo } from '../../src/core/yes-or-no.ts';
import { isGenerated, newTopic } from '../../src/push/topic.ts';

const setFor = (request, via = undefined) =>
  buttonSetFor({ id: 'p', request, route: via && { via } }, { exactText: 'Deploy?' }, 'box', ownWords({}));
const call = (command, more = {}) => ({
  ...{ kind: 'permission', tool: 'Bash', detail: { type: 'command', command }, warnings: [] },
  ...{ project: '/srv/shop', folder: '/srv/shop/api', ...more },
});
const question = (labels, multiple = false) => ({
  text: 'Which?',
  options: labels.map((label) => ({ label })),
  multiple,
});
const choice = (...questions) => ({ kind: 'choice', questions });
const message = (text, finished = false) => ({ kind: 'message', text, finished });

test.for([
  [call('npm test'), undefined, ['Allow', 'Deny']],
  [call('npm test\nrm -rf .'), undefined, ['Deny']],
  [call(`echo ${'x'.repeat(200)}`), undefined, ['Deny']],
  [call('deploy --password swordfish'), undefined, ['Deny']],
  [call('ls', { folder: undefined }), undefined, ['Deny']],
  [call('ls', { warnings: ['It runs outside the sandbox.'] }), undefined, ['Deny']],
  [call('', { detail: { type: 'edit', file: 'a', changes: [] } }), undefined, ['Deny']],
  [choice(question(['Red', 'A very long option', 'Blue', 'Tan'])), undefined, ['Red', '2. A very long option', 'Blue']],
  [choice(question(['Red', 'Blue'], true)), undefined, undefined],
  [choice(question(['Red']), question(['Big'])), undefined, undefined],
  [choice(question(['Red', 'x'.repeat(2000)])), undefined, undefined],
  [{ kind: 'plan', plan: 'Do it', modes: [] }, undefined, undefined],
  [{ kind: 'ask', question: 'Shall I deploy?' }, undefined, ['Yes', 'No']],
  [{ kind: 'ask', question: 'Which region?' }, undefined, undefined],
  [message('Shall I deploy?'), 'input', ['Yes', 'No']],
  [message('Shall I deploy?'), 'hook', undefined],
  [message('Shall I deploy?'), 'none', undefined],
  [message('Shall I deploy?', true), 'input', undefined],
])('the buttons for %j by the route %s are %j', ([request, via, labels]) => {
  expect(setFor(request, via)?.buttons.map(({ label }) => label)).toEqual(labels);
});

test('a push shows all that its buttons decide', () => {
  expect(setFor(call('npm test')).text).toBe('Bash: npm test\nIn box:/srv/shop/api (project shop)');
  expect(setFor(choice(question(['A', 'B', 'C', 'D']))).text).toBe('Which?\n1. A\n2. B\n3. C\n4. D');
});

test.for([
  ['The tests pass. Want me to commit this?', true],
  ['Is it OK to drop the table?', true],
  ['Should I keep it or drop it?', false],
  ['Should I commit? Should I push?', false],
  ['Should I commit? I could also wait.', false],
  ['Can you send me the key?', false],
  ['Is there anything else?', false],
  ['What should I call it?', false],
])('%j takes a Yes or a No: %j', ([text, expected]) => {
  expect(isYesOrNo(text)).toBe(expected);
});

test('a topic that only looks generated is not taken for one', () => {
  const topics = [newTopic(), `nudge-${'0'.repeat(38)}`, `${newTopic()}0`, 'nudge-'];
  expect(topics.map((topic) => isGenerated(`https://push.example/${topic}/`))).toEqual([true, false, false, false]);
});
