import { expect, test } from 'vitest';
import { advance, cardOf } from '../../src/ui/page/model/stage.ts';

const asking = (key, id = key, request = { kind: 'ask', question: key }) => ({ key, prompt: { id, request } });
const [a, b] = [asking('a'), asking('b')];
const bare = { key: 'a' };
const finished = asking('f', 'f', { kind: 'message', finished: true });
const seen = (item, isPicked = false) => ({ ...cardOf(item, isPicked), wasSeen: true });
const ended = { is: 'ended', item: a, at: 0 };

test.for([
  ['the head comes to an empty stage', { is: 'empty' }, [a], {}, 'card a'],
  ['it is only offered over a list that is pointed at', { is: 'empty' }, [a], { isAimingBelow: () => true }, 'empty'],
  ['a card stays when another goes ahead', seen(a), [b, a], {}, 'card a'],
  ['a card that ends leaves a notice', seen(a), [b], {}, 'ended a'],
  ['one that was never in sight leaves none', cardOf(a), [b], { isInSight: false }, 'card b'],
  ['one that is being answered stays', seen(a), [b], { progressOf: () => 'sending' }, 'card a'],
  ['one that was answered here gives way', seen(a), [b], { progressOf: () => 'delivered' }, 'card b'],
  ['a restart changes nothing', seen(a), [asking('a', 'new')], {}, 'card a'],
  ['another request for the same wait is not slipped in', seen(a), [asking('a', 'new', {})], {}, 'ended a'],
  ['a wait outlasts its prompt', seen(a), [b, bare], {}, 'card a'],
  ['a wait that never had a prompt gives way to one', seen(bare), [b, bare], {}, 'card b'],
  ['unless it was picked', seen(bare, true), [b, bare], {}, 'card a'],
  ['or written for', seen(bare), [b, bare], { progressOf: () => 'begun' }, 'card a'],
  ['a finished turn stays while the page is in use', seen(finished), [b, finished], {}, 'card f'],
  ['and gives way when it is not', seen(finished), [b, finished], { isAttended: false }, 'card b'],
  ['a notice stays while the page is in use', ended, [b], { now: 60_000 }, 'ended a'],
  ['and for a while when it is not', ended, [b], { now: 9000, isAttended: false }, 'ended a'],
  ['and then gives way', ended, [b], { now: 10_000, isAttended: false }, 'card b'],
  ['unless it has words', ended, [b], { now: 60_000, isAttended: false, progressOf: () => 'begun' }, 'ended a'],
  ['a card that went with its link comes back with it', { ...ended, wasCutOff: true }, [b, a], {}, 'card a'],
  [
    'but not with another request',
    { ...ended, lastPrompt: a.prompt, wasCutOff: true },
    [asking('a', 'new', {})],
    {},
    'ended a',
  ],
  ['and one that simply ended does not', ended, [b, a], {}, 'ended a'],
])('%s', ([, stage, items, change, expected]) => {
  const usual = { progressOf: () => 'none', isInSight: true, isAttended: true, isAimingBelow: () => false, now: 0 };
  const next = advance(stage, { items, head: items[0], isCutOff: () => false, ...usual, ...change });
  expect([next.is, next.item?.key].join(' ').trim()).toBe(expected);
});
