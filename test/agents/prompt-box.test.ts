import { expect, test } from 'vitest';
import { asWords, holdsOnly, readPromptBox } from '../../src/agents/claude/prompt-box.ts';

const RULE = `\x1b[38;5;244m${'─'.repeat(40)}\x1b[39m`;
const screen = (box, footer = '  ? for shortcuts') => ['❯ an earlier prompt', RULE, box, RULE, footer].join('\n');

test.each([
  ['a cursor alone', screen('❯\u00a0\x1b[7m \x1b[0m'), 'empty'],
  ['a dim suggestion', screen('❯ \x1b[2mrun the tests\x1b[0m'), 'empty'],
  ['a suggestion under the cursor', screen('❯ \x1b[7mr\x1b[0;2mun the tests\x1b[0m'), 'empty'],
  ['one letter under the cursor', screen('❯ \x1b[7mr\x1b[0m'), 'filled'],
  ['a draft in a colour whose code holds a 2', screen('❯ \x1b[38;2;2;2;2mwait\x1b[39m'), 'filled'],
  ['a draft before a dim completion', screen('❯ /cl\x1b[2mear\x1b[0m'), 'filled'],
  ['a draft on the second line', screen('❯\n  wait'), 'filled'],
  ['shell mode', screen('! '), 'shell'],
  ['a running turn', screen('❯ ', '  esc to interrupt'), 'working'],
  ['a dialog', `${RULE}\n Do you want to proceed?\n ❯ 1. Yes\n   2. No`, 'absent'],
  ['a selected task', screen('❯ ', '❯ ● main\n  ◯ general-purpose'), 'absent'],
  ["a subagent's view", screen('❯ ', '  ◯ main\n  ● general-purpose'), 'absent'],
  ["a shell's prompt", '❯ ', 'absent'],
])('the prompt box with %s', (_, shown, state) => {
  expect(readPromptBox(shown).state).toBe(state);
});

test.each([
  ['❯ yes, go\n  ahead', true],
  ['❯ [Pasted text #2 +14 lines]', true],
  ['❯ yes, go', false],
  ['❯ no yes, go ahead', false],
  ['❯ [Pasted text #2] and more', false],
])('whether %j is the reply alone', (box, expected) => {
  expect(holdsOnly(readPromptBox(screen(box)), 'yes, go ahead ')).toBe(expected);
});

test('only what the client would act on gains a label', () => {
  for (const text of ['!ls', '/clear', '\u200b/clear', 'exit', ':wq']) expect(asWords(text)).toBe(`Reply: ${text} `);
  for (const text of ['# one', '& two', 'exit early', 'C:\\', 'see @read']) expect(asWords(text)).toBe(`${text} `);
});
