import { expect, test } from 'vitest';
import { terminalNotification } from '../../src/terminal/notification-sequence.ts';

test.for([
  [{ TERM: 'xterm-kitty' }, '99;;shop: Deploy?'],
  [{ TERM: 'xterm-ghostty' }, '777;notify;shop;Deploy?'],
  [{ TERM: 'tmux-256color', TERM_PROGRAM: 'tmux', LC_TERMINAL: 'iTerm2' }, '9;shop: Deploy?'],
  [{}, '9;shop: Deploy?'],
])('the terminal of %o gets one sequence', ([env, inside]) => {
  expect(terminalNotification(env, 'shop', 'Deploy?')).toBe(`\x1b]${inside}\x07`);
});

test.for(['xterm-kitty', 'foot', 'xterm'])('no text ends the sequence or adds a field on %s', (TERM) => {
  const controls = String.fromCharCode(...Array(0xa0).keys()).replace(/[ -~]/g, '');
  const text = `a;b\x1b\\${controls}\x1b]2;title\x07\ud83d${'🚀'.repeat(5000)}`;
  const sequence = terminalNotification({ TERM }, text, text);
  expect(sequence.match(/[\p{Cc}\p{Cs}]/gu)).toEqual(['\x1b', '\x07']);
  expect(sequence.split(';')).toHaveLength(terminalNotification({ TERM }, 'a', 'b').split(';').length);
  expect(Buffer.byteLength(sequence)).toBeLessThan(1400);
});

test('a title that starts with a number is not taken for a subcommand', () => {
  expect(terminalNotification({}, '404 page', '')).toBe('\x1b]9;Session 404 page\x07');
});
