import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toSpeech } from '../../matcher/speech.ts';

test.each([
  ['## Plan\n- **Bake** the `rye`\n> _now_ ~~or~~ never', 'Plan Bake the rye now or never'],
  ['Run this:\n```sh\nrm -r crumbs\n```\nOkay?', 'Run this: Okay?'],
  ['Run this:\n~~~\nnever closed', 'Run this:'],
  ['| Loaf | Price |\n|---|--:|\n| rye | 4 |', 'Loaf Price rye 4'],
  ['Open [the menu](https://example.com/menu?a=1)?', 'Open the menu?'],
  ['Open <https://example.com/menu?a=1>?', 'Open a link?'],
  ['打开https://example.com/menu吗？', '打开链接吗？'],
  ['Revert 3fa9c1e or 7c1d9e52-3a40-4b6f-8e21-5f0a6b7c8d9e?', 'Revert 3fa9 or 7c1d?'],
  ['Edit `/home/zoë/bakery/src/menu.ts`?', 'Edit menu.ts?'],
  ['Edit C:\\Users\\ada\\menu.ts?', 'Edit menu.ts?'],
  ['Ready 🎉👩‍🍳 ✅️ to bake?', 'Ready to bake?'],
  ['\x1b[31mRed\x1b[0m\x07 \u202ealert', 'Red alert'],
  ['Quiet [[volm 0]] now', 'Quiet volm 0 now'],
  ['Quiet [`[volm 0]`] now]]', 'Quiet volm 0 now'],
  ['Rye|spelt | oats', 'Rye spelt oats'],
])('%j is spoken as %j', (text, spoken) => {
  expect(toSpeech(text)).toBe(spoken);
});

test.each([
  'Use src/menu.ts, yes/no/later, or v1.2.3?',
  'The password is wrong, and the token expired.',
  'Rename getUserAccountByIdentifier to fetch_user_account?',
  'Order 12345678 was defaced on 2026-03-02.',
  'Add basic UTF-8 support?',
  'Run $(date) with "quotes" and -n?',
  '¿Quieres que lo imprima?',
])('%j is spoken as written', (text) => {
  expect(toSpeech(text)).toBe(text);
});

// Put together here so that no secret scanner takes this file for a leak.
const random = 'q7Zk2LmX9vB4nR8tW1yC';
test.each([
  [`sk-ant-${random}`, random],
  [`ghp_${random}`, random],
  [`AKIA${'CRUMPETCRUMPETCR'}`, 'CRUMPET'],
  [`eyJ${'hbGciOiJub25lIn0'}.${random}.x`, random],
  [random, random],
  ['q7Zk2LmX9/vB4nR8tW1/yCq7Zk2LmX9', 'q7Zk2LmX9'],
  ['API_KEY=crumpet', 'crumpet'],
  ['TOKEN=warm|crumpet', 'crumpet'],
  ['TOKEN=warm[[crumpet', 'crumpet'],
  ['"password": "warm crumpet"', 'crumpet'],
  ['**Password:** `crumpet`', 'crumpet'],
  ['the password is crumpet2', 'crumpet'],
  ['login --password crumpet', 'crumpet'],
  ['login --db-password crumpet', 'crumpet'],
  ['Authorization: Bearer crumpet22', 'crumpet'],
  ['bearer token crumpet22', 'crumpet'],
  ['postgres://ada:crumpet@db/shop', 'crumpet'],
  ['ada:crumpet@db', 'crumpet'],
  ['\n-----BEGIN KEY-----\ncrumpet\n-----END KEY-----\n', 'crumpet'],
])('the secret in %j is not spoken', (text, secret) => {
  const spoken = toSpeech(`Use ${text} today?`);
  expect(spoken).not.toContain(secret);
  expect(spoken).toMatch(/^Use .*today\?$/);
});

test('long text is cut at a word, or at a whole character where it has no spaces', () => {
  expect(toSpeech('one two three', 7)).toBe('one two');
  expect(toSpeech('one two three', 12)).toBe('one two');
  expect(toSpeech('𠮷𠮷𠮷', 5)).toBe('𠮷𠮷');
  expect(toSpeech('or 𠮷', 4)).toBe('or');
});

// A quadratic rule would not finish within the test's deadline.
test.each(['a.ts/', '`', '?', '[', '[a](', '<a ', ' ', '> ', 'token ', 'token="', 'a:', 'A', 'aB1', 'f', '-', '\n'])(
  'a megabyte of %j comes out short',
  (unit) => {
    expect(toSpeech(`x ${unit.repeat(1_000_000 / unit.length)}z`).length).toBeLessThanOrEqual(300);
  },
);

test('any string comes out within the limit, with no control character or emoji', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', maxLength: 200, size: 'max' }), fc.nat(200), (text, maxChars) => {
      const spoken = toSpeech(text, maxChars);
      expect(spoken.length).toBeLessThanOrEqual(maxChars);
      expect(spoken).not.toMatch(/[\p{Cc}\p{Cs}\p{Extended_Pictographic}]/u);
    }),
    { seed: 1, numRuns: 500 },
  );
});
