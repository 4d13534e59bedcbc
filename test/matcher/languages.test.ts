import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { matchMessage } from '../../matcher/index.ts';
import { LANGUAGES } from '../../matcher/languages/index.ts';

// Each table needs its own file, where a case with an `ask` is a wait.
const casesOf = (code) =>
  JSON.parse(readFileSync(new URL(`../../fixtures/messages/languages/${code}.json`, import.meta.url), 'utf8'));
const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, '');

describe.each(LANGUAGES)('$code', (table) => {
  test.each(casesOf(table.code))('$kind: $text', ({ text, ask }) => {
    const verdict = matchMessage(text);
    expect(verdict.waiting, `${verdict.rule}: ${verdict.matched}`).toBe(ask !== undefined);
    expect(letters(verdict.tail)).toContain(letters(ask ?? ''));
  });

  test('every phrase keeps to the notation', () => {
    for (const phrase of Object.values(table.phrases()).flat()) {
      expect(phrase).toBe(phrase.toLowerCase().normalize('NFC'));
      expect(phrase).toMatch(/^\^{0,2}(?:[^()|^$]|\(\^?[^()^$]+\))+\${0,2}$/);
    }
  });
});

test.each([
  'The pega service sends a cola order to Dime and the colle job. It is under the MIT licence.',
  'Renamed `que`, `el` and `das`. The El Paso office and Le Mans are in the list, and so is São Paulo.',
  'Added the labels "请选择", "選んでください" and "Подтвердите" to the locale files.',
])('English with foreign words in it stays silent: %s', (text) => {
  expect(matchMessage(text).waiting).toBe(false);
});

test('Japanese words are not read as Chinese requests', () => {
  expect(matchMessage('申請確認の画面と、申請選択の一覧を作りました。').waiting).toBe(false);
});
