import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { kindOf } from '../../src/core/wait.ts';
import {
  closed,
  deliver,
  dialog,
  end,
  failure,
  note,
  pending,
  prompt,
  start,
  stop,
  take,
  timed,
  tool,
  wakeUp,
} from './steps.ts';

const SEEDED = { seed: 20_419, numRuns: 1500 };
const texts = fc.constantFrom('A?', 'B?', 'Built.');
const calls = fc.constantFrom('D', 'E');
const subagents = fc.constantFrom(undefined, 'helper');
const callOf = (call, subagent) => `${call}${subagent ?? ''}`;
const anyStep = fc.oneof(
  fc.constantFrom(start, prompt(), wakeUp, failure('limit')),
  texts.map((text) => stop(text)),
  fc
    .tuple(texts, calls, subagents)
    .map(([text, call, subagent]) => tool(text, { call: callOf(call, subagent), subagent })),
  fc.tuple(calls, subagents).map(([call, subagent]) => dialog(callOf(call, subagent), { subagent })),
);
const shuffled = (steps) => fc.shuffledSubarray(steps, { minLength: steps.length });
const histories = fc.array(anyStep, { minLength: 1, maxLength: 7 });
/** Any history that ends with `last`, in any order of delivery. */
const endingWith = (last) => histories.chain((steps) => shuffled(timed([...steps, last])));
const waitsOf = (session, ...kinds) => session.waits.filter((wait) => kinds.includes(kindOf(wait)));

describe('in whatever order hooks finish', () => {
  const holds = (arbitrary, check) =>
    fc.assert(
      fc.property(arbitrary, (steps) => void check(steps)),
      SEEDED,
    );

  test('an answer leaves no question or failure', () => {
    holds(endingWith(prompt()), (steps) => expect(waitsOf(deliver(steps), 'question', 'failure')).toEqual([]));
  });

  test('the newest question is the one that waits', () => {
    holds(endingWith(stop('A?')), (steps) =>
      expect(waitsOf(deliver(steps), 'question', 'failure').map((wait) => wait.text)).toEqual(['A?']),
    );
  });

  test('the newest failure waits', () => {
    holds(endingWith(failure('limit')), (steps) => expect(waitsOf(deliver(steps), 'failure')).toHaveLength(1));
  });

  test('the same dialogs are open', () => {
    holds(
      histories.chain((steps) => shuffled(timed(steps))),
      (steps) => {
        const inOrder = steps.toSorted((a, b) => a.at - b.at);
        expect(waitsOf(deliver(steps), 'permission')).toEqual(waitsOf(deliver(inOrder), 'permission'));
      },
    );
  });

  test('an ended session stays ended', () => {
    const withEnds = fc.array(fc.oneof(anyStep, fc.constant(end)), { maxLength: 7 });
    holds(
      withEnds.chain((steps) => shuffled(timed([...steps, end]))),
      (steps) => expect(deliver(steps)).toMatchObject({ waits: [], life: { endedAt: steps.length } }),
    );
  });

  test('no event removes a wait that was written after it began', () => {
    holds(
      histories.chain((steps) => shuffled(timed(steps))),
      (steps) => {
        let session = deliver([]);
        for (const step of steps) {
          const newer = session.waits.filter((wait) => wait.at > step.at);
          session = take(session, step);
          expect(session.waits).toEqual(expect.arrayContaining(newer));
        }
      },
    );
  });
});

test.each([
  ['a dialog that a new prompt dismissed', [dialog('D', { turnId: 't1' }), prompt('t2')], [2, 1], []],
  ['a form that was answered', [dialog('F', { form: 'form' }), closed('F')], [2, 1], []],
  ['a question from before a resume', [stop('A?'), end, start], [2, 3, 1], []],
  ['the end before a resume', [stop('A?'), end, start, dialog('D')], [1, 3, 4, 2], ['D@4']],
  ['a clean finish before a note', [prompt(), stop('Built.'), note('N')], [1, 3, 2], ['N@3']],
  ['a failure before a note', [prompt(), failure('limit'), note('N')], [1, 3, 2], ['limit@2', 'N@3']],
])('a late hook for %s undoes nothing', (_name, steps, order, expected) => {
  expect(pending(deliver(order.map((at) => ({ ...steps[at - 1], at }))))).toEqual(expected);
});
