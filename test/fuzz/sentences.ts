// The matcher, and what it has spoken.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import { matchMessage } from '../../matcher/index.ts';
import { MAX_SPOKEN_CHARS } from '../../matcher/limits.ts';
import { toSpeech } from '../../matcher/speech.ts';
import { growsLinearly } from './growth.ts';
import { fixtures, madeOf, mutatedText, oneOf } from './inputs.ts';

const PIECES = [
  ...' \n\t.?!:,;`*_~|#>-=+/\\@()[]<>"\'’“”«»「」。？！：aA1fé語𠮷🎉\u200b\u200d\u202e\u2028\x85\x01\x1b',
  ...['\n\n', '. ', '? ', '```', '\n```\n', '~~~', '**', '~~', '- ', '1. ', '# ', '> ', '](', '<!--', '-->', '<a '],
  ...['[[', ']]', '\x1b[31m', 'https://', 'www.', 'a.ts', 'e.g. ', 'token', 'password: ', '--key ', '-----BEGIN'],
  ...['Should I ', 'Want me to', 'let me know ', 'if you ', 'Please ', 'waiting for ', 'I need ', ' or ', 'this '],
  ...['Never mind.', 'Anything else?', 'Soll ich ', 'quieres que ', 'você ', 'voulez-vous ', '要', '吗', 'ますか'],
];
const SAMPLES = fixtures('messages').flatMap((file) =>
  Object.values(JSON.parse(file)).flatMap(({ text }) => text ?? []),
);

const paragraphs = fc
  .tuple(fc.array(oneOf(SAMPLES), { minLength: 1, maxLength: 8 }), oneOf([' ', '\n', '\n\n', '\n- ']))
  .map(([chosen, gap]) => chosen.join(gap));
/** Past the spoken limit or the matcher's window, so that a cut falls inside it. */
const longRun = fc
  .tuple(madeOf(PIECES, { minLength: 1, maxLength: 3 }), fc.nat(1600), oneOf(SAMPLES))
  .map(([unit, times, end]) => unit.repeat(times) + end);
export const message = fc.oneof(mutatedText(paragraphs, PIECES), madeOf(PIECES), longRun);
const rules = oneOf(['default', 'classic']);

// Put together here so that no secret scanner takes this file for a leak.
const KEY = 'q7Zk2LmX9vB4nR8tW1yC';
const SECRETS = [
  ...[`ghp_${KEY}`, `sk-ant-${KEY}`, KEY, `ada:${KEY}@db`, `https://example.com/?key=${KEY}`],
  ...['API_KEY=q7Zk', 'password: q7Zk', '--token q7Zk', '"secret": "warm q7Zk"', 'the password is q7Zk'],
  ...["password: 'Warm. q7Zk'", 'password: "Warm? q7Zk"', 'TOKEN=warm!q7Zk', 'TOKEN=warm*q7Zk', 'TOKEN=warm|q7Zk'],
  '\n-----BEGIN KEY-----\nq7Zk\n-----END KEY-----\n',
];
const FRAMES = ['%', '`%`', '**%**', '(%)', '"%"', '_%_', '[%](a)', '<code>%</code>', '\n- %\n', '\n| % |\n', '用%吗'];
const secret = fc
  .tuple(oneOf(SECRETS), oneOf(FRAMES))
  .map(([text, frame]) => frame.replace('%', frame.includes('|') ? text.replace('|', '\\|') : text));

function assertFitForTheEar(line) {
  assert.ok(line.length <= MAX_SPOKEN_CHARS, `${line.length} characters`);
  assert.doesNotMatch(line, /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\p{Extended_Pictographic}]/u);
  assert.doesNotMatch(line, /^ | $| {2}|`|\[\[|\]\]|https?:\/\/\w/);
}

const verdictOn = (text, options) => {
  const { waiting, tail, rule } = matchMessage(text, options);
  return { waiting, tail, rule };
};

export const sentences = () => ({
  'a wait, and only a wait, has one short line that is fit for the ear': fc.property(message, rules, (text, rules) => {
    const { waiting, tail } = matchMessage(text, { rules, waiting: ['hand over'], done: ['ship it'] });
    assert.equal(tail !== '', waiting);
    assertFitForTheEar(tail);
    assertFitForTheEar(toSpeech(text));
  }),
  'no secret is spoken or shown, wherever it stands': fc.property(
    oneOf([
      '',
      'Should I use',
      'Want me to:',
      'I set',
      'Please check',
      ...SAMPLES.filter((text) => !/```|\|/.test(text)),
    ]),
    secret,
    oneOf(['?', '. OK?', ' today?', '\nShould I keep this?', '\n\nWhich one?']),
    rules,
    (before, text, after, rules) => {
      const { tail, written } = matchMessage(`${before} ${text}${after}`, { rules });
      assert.doesNotMatch(`${tail} ${written}`, /q7Zk/);
    },
  ),
  'line ends, a byte order mark and blank lines round it change nothing': fc.property(
    message,
    rules,
    oneOf(['\r\n', '\r']),
    (text, rules, lineEnd) => {
      const saved = `\ufeff\n${text}\n\n`.replace(/\r?\n/g, lineEnd);
      assert.deepEqual(verdictOn(saved, { rules }), verdictOn(text, { rules }));
    },
  ),
  'what a code block holds changes nothing': fc.property(oneOf(SAMPLES), message, (text, code) => {
    const fence = '`'.repeat(12);
    fc.pre(!/```|~~~/.test(text) && !code.includes(fence));
    const withCode = (inner) => verdictOn(`${text}\n\n${fence}js\n${inner}\n${fence}`);
    assert.deepEqual(withCode(code), withCode('a'));
  }),
  'a plain question at the end waits, whatever came before': fc.property(message, (text) => {
    fc.pre(!/```|~~~|-----BEGIN/.test(text));
    assert.ok(matchMessage(`${text}\n\nShould I order more rye flour?`).waiting);
  }),
  'work is linear': growsLinearly(PIECES, (text) => {
    for (const rules of ['default', 'classic']) matchMessage(`${text}?`, { rules, waiting: ['hand over'] });
    matchMessage(text);
    toSpeech(text);
  }),
});
