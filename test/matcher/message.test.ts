import fc from 'fast-check';
import { expect, test } from 'vitest';
import classicCases from '../../fixtures/messages/classic.json';
import { matchMessage } from '../../matcher/index.ts';
import { MAX_MESSAGE_CHARS } from '../../matcher/limits.ts';

test.each(classicCases)('classic: $text is decided by $rule', ({ text, rule, tail = '' }) => {
  for (const form of [text, `\ufeff${text.replaceAll('\n', '\r\n')} \r\n\r\n`]) {
    expect(matchMessage(form, { rules: 'classic' })).toMatchObject({ rule, tail, waiting: tail !== '' });
  }
});

test("a person's phrases win over the built-in ones, and their done over their waiting", () => {
  expect(matchMessage('Shall we ship  it?', { done: ['Ship it'] }).waiting).toBe(false);
  expect(matchMessage('Done, over to you.', { waiting: ['over to you'] }).waiting).toBe(true);
  expect(matchMessage('Ship it, over to you.', { done: ['ship it'], waiting: ['over to you'] }).waiting).toBe(false);
});

test("a person's phrases are plain text and whole words", () => {
  expect(matchMessage('Ship items now?', { done: ['ship it', '.*', '(', ''] }).waiting).toBe(true);
  expect(matchMessage('现在请确认一下', { waiting: ['请确认'] }).waiting).toBe(true);
});

test('a long tail keeps the question', () => {
  expect(matchMessage(`${'Flour and water, '.repeat(40)}mixed. Bake it?`).tail).toMatch(
    /^Flour and water, .{100,220}… Bake it\?$/,
  );
  const { tail } = matchMessage(`Given ${'flour and water, '.repeat(40)}shall I bake it?`);
  expect(tail).toMatch(/^(flour|and|water,) .* shall I bake it\?$/);
  expect(tail.length).toBeLessThanOrEqual(300);
});

test('the tail holds no secret', () => {
  expect(matchMessage('I set DB_PASSWORD=crumpet there. Restart?').tail).not.toContain('crumpet');
});

test.each(['default', 'classic'])('%s: a quoted secret is not split into sentences', (rules) => {
  expect(matchMessage("I set password: 'Warm. Crumpet' there. Keep it?", { rules }).tail).toBe(
    'I set password: a secret there. Keep it?',
  );
});

test("a person's phrase may be saved with its accents as separate characters", () => {
  expect(matchMessage('Over to Zo\u00eb.', { waiting: ['over to Zoe\u0308'] }).waiting).toBe(true);
});

test('a message over the limit is not judged', () => {
  expect(matchMessage('?'.repeat(MAX_MESSAGE_CHARS + 1))).toEqual({ waiting: false, tail: '', rule: 'too-long' });
});

test('any string gets a verdict, with one short line to speak exactly when it waits', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 600, size: 'max' }), fc.constantFrom('', '?'), (text, end) => {
      const { waiting, tail } = matchMessage(text + end);
      expect(tail).toMatch(waiting ? /^.{1,300}$/ : /^$/);
    }),
    { seed: 1, numRuns: 300 },
  );
});
