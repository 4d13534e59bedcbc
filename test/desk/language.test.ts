// Our own words in each language: that no table lacks any, and what a reminder makes of them.
import { expect, describe as group, test } from 'vitest';
import { spokenLine } from '../../daemon/outlets/voice.ts';
import { LANGUAGES } from '../../matcher/languages/index.ts';
import { CLAUDE, describeDialog, describeFailure } from '../../src/agents/claude/wording.ts';
import { LANGUAGE_CODES, ownWords } from '../../src/config/language.ts';
import { describe } from '../../src/core/describe.ts';
import { MINUTE } from '../../src/core/duration.ts';
import { headingOf } from '../../src/core/heading.ts';
import { textIn } from '../../src/core/news.ts';
import { joined } from '../../src/core/phrase.ts';
import { reduce } from '../../src/core/reduce.ts';
import { newSession } from '../../src/core/session.ts';
import { wholeParts } from '../../src/desktop/speech/line.ts';

const after = (...events) =>
  events.reduce((session, event, at) => reduce(session, event, at + 1).session, newSession('s'));
const waitAfter = (...events) => describe(after(...events), {}, 10).waits[0];
const dialog = (tool, input) => ({ type: 'dialog-opened', call: 'c', ...describeDialog(tool, input, CLAUDE) });
const PUSH = waitAfter(dialog('Bash', { command: 'git push -f origin main' }));

const reminder = (wait, session = {}, more = {}) => ({
  afterMs: 5 * MINUTE,
  session: { name: 'shop', agent: { id: 'claude' }, ...session },
  wait,
  window: { colour: 'red' },
  ...more,
});
const said = (announcement, language, canRead = () => true) =>
  joined(spokenLine(announcement, 'Sam', language)(canRead));
const hasNoKanji = ({ text }) => !/\p{sc=Han}/u.test(text);

/** Each template of a table by its path, with a count of 7 where it takes one. */
function templatesOf(value, path = '') {
  if (typeof value === 'object')
    return Object.entries(value).flatMap(([key, each]) => templatesOf(each, `${path}.${key}`));
  return [[path, typeof value === 'function' ? value(7) : value]];
}
const slotsOf = (words) =>
  Object.fromEntries(templatesOf(words).map(([path, text]) => [path, text.match(/\{\w+\}/g)?.sort()]));

test('we have words in each language that the matcher knows', () => {
  expect(LANGUAGE_CODES).toEqual(LANGUAGES.map(({ code }) => code).sort());
});

group.each(LANGUAGE_CODES)('the words of %s', (language) => {
  const { aloud, ...words } = ownWords({ language });

  test('have the slots that the English ones have', () => {
    expect(slotsOf(words)).toEqual(slotsOf(ownWords({})));
    expect(slotsOf({ ...words, ...aloud })).toEqual(slotsOf(ownWords({})));
  });

  test('give buttons that alerter can tell apart, and does not split at a comma', () => {
    const { approve, reply } = words.screen.buttons;
    expect(approve).not.toBe(reply);
    expect(approve + reply).not.toContain(',');
  });

  test('name the machine of a remote session or script, alone and among others', () => {
    const remote = [{}, { name: '' }, { name: '', agent: undefined }].map((each) =>
      reminder(PUSH, { host: 'dev_box', ...each }),
    );
    for (const each of remote) expect(said([each], language)).toContain('dev box');
    expect(said(remote, language).match(/dev box/g)).toHaveLength(3);
  });

  test('open a line, in which a command is English and a name has no language', () => {
    const parts = wholeParts(spokenLine([reminder(PUSH)], 'Sam', language));
    expect(parts[0].language).toBe(language);
    expect(parts).toEqual(
      expect.arrayContaining([{ text: 'git push --force', language: 'en' }, { text: 'shop' }, { text: 'Sam' }]),
    );
  });
});

test('spoken Japanese has no kanji, and no particle that espeak-ng would misread', () => {
  const { frame, aloud } = ownWords({ language: 'ja' });
  expect(templatesOf({ frame, aloud }).filter(([, text]) => /\p{sc=Han}|は(?!っ)|へ(?!ん)/u.test(text))).toEqual([]);
});

test.each([
  ['ru', [1, 3, 5, 11, 21, 22], ['одна минута', '3 минуты', '5 минут', '11 минут', '21 минута', '22 минуты']],
  ['pl', [2, 12, 21, 24], ['dwie minuty', '12 minut', '21 minut', '24 minuty']],
  ['es', [1, 2], ['un minuto', '2 minutos']],
  ['ja', [1, 5, 10, 15, 30], ['いっぷん', 'ごふん', 'じゅっぷん', '10ごふん', '3じゅっぷん']],
])('minutes are counted rightly in %s', (language, counts, forms) => {
  const words = ownWords({ language });
  const headings = counts.map((count) => headingOf({ afterMs: count * MINUTE }, { ...words, ...words.aloud }));
  expect(headings.map((heading) => heading.replace(/^.*(, | de )|たちました/, ''))).toEqual(forms);
});

test('a line has the word order of its language', () => {
  expect(said([reminder(PUSH)], 'de')).toBe(
    'Erinnerung nach 5 Minuten. Hallo Sam, hier ist die Sitzung shop, rotes Fenster. Claude möchte git push --force ausführen.',
  );
  const failure = waitAfter({ type: 'turn-failed', ...describeFailure({ error: 'billing_error' }) });
  const welcome = [reminder(failure), reminder({ spoken: 'Çay' }, { name: '', agent: undefined })];
  expect(
    said(
      welcome.map((each) => ({ ...each, isWelcome: true })),
      'tr',
    ),
  ).toBe(
    'Tekrar hoş geldin, Sam. 2 oturum bekliyor. shop oturumu, kırmızı pencerede. Claude durdu: faturalandırma hatası. Bir not: Çay.',
  );
});

test('a line tells the machine, or that it is another where no voice can read its name', () => {
  const on = (host) => reminder(PUSH, { host }, { window: undefined });
  expect(said([on('box')], 'en')).toContain('on the shop session on box. Claude');
  expect(said([on(undefined), on('開発')], 'en', hasNoKanji)).toMatch(
    /The shop session\. .*The shop session on another machine\./,
  );
});

test('what is read has the whole command, and kanji', () => {
  expect(textIn(ownWords({ language: 'ja' }), PUSH)).toBe('Claudeがgit push -f origin mainを実行しようとしています。');
  expect(textIn(ownWords({}), PUSH)).toBe(PUSH.text);
});

test('a line is English where no voice reads our words', () => {
  expect(said([reminder(PUSH)], 'ru', ({ language }) => language !== 'ru')).toBe(said([reminder(PUSH)], 'en'));
});

test.each([
  ['a file', dialog('Edit', { file_path: '/a/設定.md' }), 'Claude wants to edit a file.'],
  ['a question', dialog('AskUserQuestion', { questions: [{ question: '設定?' }] }), 'Claude has a question for you.'],
  [
    'an option',
    dialog('AskUserQuestion', { questions: [{ question: 'Which?', options: [{ label: '設定' }] }] }),
    'Which?',
  ],
])('%s that no voice reads is left out', (_, event, words) => {
  expect(said([reminder(waitAfter(event))], 'en', hasNoKanji).split('one. ')[1]).toBe(words);
});

test('a name that no voice reads gives way to the project, and makes no note of a session', () => {
  const named = (folder) => reminder({ spoken: 'Go?' }, { name: '設定', project: `/srv/${folder}`, folder });
  expect(said([named('shop'), named('店')], 'en', hasNoKanji)).toMatch(
    /waiting\. The shop session, the red one\. Go\? A session, the red one\. Go\?$/,
  );
});

test('a question with no words is told in the language', () => {
  const wait = waitAfter({ type: 'turn-ended', crons: [], verdict: { waiting: true, tail: '' } });
  expect(said([reminder(wait)], 'es')).toMatch(/La sesión tiene una pregunta para ti\.$/);
});

test.each([undefined, { is: 'dance', who: CLAUDE }])('a wait stored with the need %j is told by its text', (need) => {
  const wait = waitAfter({ type: 'turn-failed', text: 'Claude wants to dance.', need });
  expect(said([reminder(wait)], 'es')).toMatch(/Claude wants to dance\.$/);
});

test('a note takes the place of the words of a question that was put with a tool', () => {
  const { text, written, need } = describeDialog('AskUserQuestion', { questions: [{ question: 'Use `a`?' }] }, CLAUDE);
  const posed = { type: 'question-posed', text, written, need };
  expect(waitAfter(posed)).toMatchObject({ text: 'Use `a`?', spoken: 'Use a?', need });
  const wait = waitAfter(posed, { type: 'turn-ended', crons: [] }, { type: 'noted', text: 'Pick one.' });
  expect(said([reminder(wait)], 'es')).toMatch(/\. Pick one\.$/);
  expect(textIn(ownWords({}), wait)).toBe('Pick one.');
});
