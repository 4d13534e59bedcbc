import { expect, test } from 'vitest';
import { matchTranscript } from '../../../matcher/index.ts';
import * as r from './records.ts';

const QUESTION = 'Should I print the menu?';
const asked = r.jsonl({ type: 'summary', summary: 'Menu', leafUuid: 'u1' }, r.user('Add rye'), r.assistant(QUESTION));

test.each([
  ['a summary', [{ type: 'summary', summary: 'Menu printed', leafUuid: 'u2' }]],
  ['a sidechain in the file', [r.user('Look', { isSidechain: true }), r.says('Done.', { isSidechain: true })]],
  [
    'a local command',
    [
      r.user('Caveat: The messages below were generated locally.'),
      r.user('<command-name>/cost</command-name>\n<command-message>cost</command-message>'),
      r.user('<local-command-stdout>$0.02</local-command-stdout>'),
      r.says('No response requested.', { model: '<synthetic>' }),
    ],
  ],
  ['a note to memory', [r.user('<user-memory-input>Weigh everything</user-memory-input>')]],
  ['unflagged compaction', [r.user('This session is being continued from a previous conversation. Rye is in.')]],
  ['unflagged hook feedback', [r.user('Stop hook feedback:\nCheck the oven')]],
])('a question still waits after %s', (_, records) => {
  expect(matchTranscript(asked + r.jsonl(records))).toMatchObject({ waiting: true, tail: QUESTION });
});

const choices = { toolUseResult: { questions: [{ question: 'Which paper? '.repeat(300) }], answers: {} } };

test.each([
  ['a prompt', r.user('Yes')],
  ['a command for the model', r.user('<command-message>print</command-message>\n<command-name>/print</command-name>')],
  ['a shell command', r.user('<bash-input>lp menu.pdf</bash-input>')],
  ['a choice in a long dialog', r.toolResult('User has answered your questions: "Paper?"="A4".', choices)],
])('%s answers it', (_, record) => {
  expect(matchTranscript(asked + r.jsonl(record)).rule).toBe('answered');
});
