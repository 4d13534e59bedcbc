import { expect, test } from 'vitest';
import { checkLinks } from './check.ts';

const line = (by, at = 3000, isWhole = true) => ({ by, at, isWhole, text: 'The Zubaba session.' });
const answered = (printed, ...given) => ({ isLeft: false, printed, given });
const given = (proof, outcome, isStale = false) => ({ proof, outcome, isStale });

test.for([
  ['one line', {}, [line('desk')], [], []],
  ['a line that was cut off and given again', {}, [line('desk', 3000, false), line('box', 9000)], [], []],
  ['a line at both ends', {}, [line('desk'), line('box', 9000)], [], ['twice']],
  ['an early line', {}, [line('desk', 1000)], [], ['false']],
  [
    'no line',
    {},
    [],
    [
      { on: 'other', at: 3000, what: 'remote restarted' },
      { on: 'box', at: 3000, what: 'cut' },
    ],
    ['lost'],
  ],
  ['no line, after a death at its count', {}, [], [{ on: 'box', at: 3010, what: 'remote restarted' }], []],
  ['an answer', answered('a', given('a', 'delivered'), given('b', 'not-sent')), [], [], []],
  ['two answers that count', answered('a', given('a', 'delivered'), given('b', 'delivered')), [], [], ['lost']],
  ["another's answer", answered('c', given('a', 'not-sent')), [], [], ['misdirected']],
  ['a refused answer that arrives', answered('a', given('a', 'not-sent')), [], [], ['misdirected']],
])('the verdict on %s', ([, fields, lines, blows, kinds]) => {
  const wait = { word: 'zubaba', link: 'box', dueAt: 3000, countedAt: 3000, isLeft: true, given: [], ...fields };
  expect(checkLinks({ waits: [wait], lines, blows }).faults.map(({ kind }) => kind)).toEqual(kinds);
});
