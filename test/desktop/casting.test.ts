import { expect, test } from 'vitest';
import { parseVoices } from '../../src/desktop/macos/voices.ts';
import { cast } from '../../src/desktop/speech/casting.ts';

const MAC = parseVoices(
  [
    'Albert              en_US    # Hi',
    'Eddy (Chinese (China mainland)) zh_CN    # Hi',
    'Eddy (Spanish (Spain)) es_ES    # Hi',
    'Milena              ru_RU    # Hi',
    'Mónica              es_ES    # Hi',
    'Paulina             es_MX    # Hi',
    'Samantha            en_US    # Hi',
    'Sinji               zh_HK    # Hi',
    'Tingting            zh_CN    # Hi',
  ].join('\n'),
);

const line = (own, language, question) => (canRead) => [
  { text: `${own} `, language },
  canRead({ text: question }) ? { text: question } : { text: 'Instead.', language },
];
const voices = ({ runs }) => runs.map(({ voice }) => voice?.name ?? 'default').join(', ');

test.each([
  ['en', 'Should I push it?', undefined, 'default'],
  ['en', 'Should I push it?', 'Milena', 'Milena'],
  ['en', '要我提交吗？', undefined, 'default, Tingting'],
  ['en', '要我提交吗？', 'Samantha', 'Samantha, Tingting'],
  ['en', '¿Quieres que lo suba?', undefined, 'default, Mónica'],
  ['es', '¿Quieres que lo suba?', 'paulina', 'paulina'],
  ['es', 'Do you want me to push it?', 'Paulina', 'Paulina, default'],
  ['ru', 'Do you want me to push it?', 'Samantha', 'Milena, Samantha'],
])('our words in %s, then %s, with speech.voice %s: %s', (language, question, chosen, expected) => {
  const casting = cast(line('Hey.', language, question), MAC, chosen);
  expect([voices(casting), casting.reworded]).toEqual([expected, undefined]);
});

test('a part that no voice can read is reworded', () => {
  const casting = cast(line('Hey.', 'en', '고칠까요?'), MAC);
  expect(casting).toEqual({ runs: [{ text: 'Hey. Instead.', language: 'en' }], reworded: 'Hey. Instead.' });
});

test('an engine with no list of voices gets every language', () => {
  expect(cast(line('Hey.', 'en', '고칠까요?'), undefined).runs).toEqual([
    { text: 'Hey.', language: 'en' },
    { text: '고칠까요?', language: 'ko' },
  ]);
});
