// What the client's own report and files do to a record, where no hook has told.
import { expect, test } from 'vitest';
import { basisOf } from '../../src/core/facts.ts';
import { isTurnRunning } from '../../src/core/session.ts';
import { closed, deliver, dialog, end, prompt, reminded, start, stop, tool, wakeUp } from './steps.ts';

const SECOND = 1000;
const INPUT = { form: 'form', text: 'Input' };

/** A probe. `facts` may be a function of the session. */
const probe = (facts) => ({
  eventsFor: (session) => [
    {
      type: 'probed',
      unchangedForMs: 0,
      facts: { basis: basisOf(session), ...(facts.call?.(null, session) ?? facts) },
    },
  ],
});
const reports = (state, since, asked = undefined) =>
  probe({ activity: { state, since: since * SECOND, dialog: asked } });
const sequel = (is) => probe(({ waits }) => ({ sequel: { is, of: waits[0].at } }));
const queued = (call) => dialog(call, { queued: true });
const notice = dialog('', { vague: 'notice', text: 'Notice' });
const pause = { eventsFor: () => [] };
const asks = (text) => ({ waiting: true, tail: text });

/** The steps are a second apart, from second 1. Each wait is given as its text and the second that its clock began. */
function after(steps) {
  const { waits } = deliver(steps.map((step, index) => ({ ...step, at: (index + 1) * SECOND })));
  return waits.map(
    ({ text, reminders: { since, state } }) => `${text}@${since / SECOND}${state === 'running' ? '' : ` ${state}`}`,
  );
}

test.for([
  ['queued dialogs stand side by side', [queued('A'), queued('B'), reports('waiting', 1, INPUT)], ['A@1', 'B@2']],
  ['one of them ends with its call', [queued('A'), queued('B'), tool(undefined, { call: 'A' })], ['B@2']],
  [
    'or when the transcript shows it',
    [queued('A'), queued('B'), probe(({ waits }) => ({ returned: [waits[1].id] }))],
    ['A@1'],
  ],
  [
    'a later spell of waiting ends the earlier dialog',
    [queued('A'), queued('B'), reports('waiting', 2, INPUT)],
    ['B@2'],
  ],
  ['a dialog that cannot queue ends the one before', [queued('A'), dialog('B')], ['B@2']],
  ['and is ended by the next', [dialog('A'), queued('B')], ['B@2']],
  ['a report gives the hooks their time', [prompt(), reports('waiting', 1, INPUT)], []],
  ['and is then believed', [prompt(), pause, reports('waiting', 1, INPUT)], ['Input@3']],
  ['but not for a menu', [prompt(), pause, reports('waiting', 1)], []],
  ['nor just after an answer', [dialog('A'), pause, closed('A'), reports('waiting', 1, INPUT)], []],
  [
    'nor for a dialog that was cleared',
    [dialog('A'), { type: 'silenced' }, pause, reports('waiting', 1, INPUT)],
    ['A@1 silenced'],
  ],
  ['a late hook words the reported dialog', [prompt(), pause, reports('waiting', 1, INPUT), dialog('A')], ['A@3']],
  ['a reported dialog outlasts its turn', [prompt(), pause, reports('waiting', 1, INPUT), stop('Done.')], ['Input@3']],
  ['and ends with the report', [prompt(), pause, reports('waiting', 1, INPUT), reports('working', 3.9)], []],
  ['a notice adds nothing to a known dialog', [dialog('A'), notice], ['A@1']],
  ['a notice alone is a dialog', [prompt(), notice], ['Notice@2']],
  ['which any call ends', [prompt(), notice, tool()], []],
])('%s', ([, steps, waits]) => expect(after(steps)).toEqual(waits));

const unprompted = { ...prompt(), promptedAt: 0 };
const byTeammate = { ...stop('Noted.'), mayBeWoken: true };

test.for([
  ['an answer', [sequel('answer')], []],
  ['a rewind', [sequel('rewind')], []],
  ['its turn going on', [sequel('continuation')], []],
  ['a later turn going on', [wakeUp, stop('Noted.'), sequel('continuation')], ['A?@2']],
  ['a later question whose turn goes on', [wakeUp, stop('B?'), sequel('continuation'), stop('Noted.')], ['A?@2']],
  ['a wake-up, and that turn', [sequel('wake-up'), tool('Looking.'), stop('Noted.')], ['A?@2']],
  ['what followed another question', [probe({ sequel: { is: 'answer', of: 1 } })], ['A?@2']],
  ["a teammate's message", [byTeammate], ['A?@2']],
  ['a new turn beside a teammate', [{ ...byTeammate, turnId: 'next' }], []],
  ['a prompt that the person did not send', [unprompted, stop('Noted.')], ['A?@2']],
  ['one that they did send, though the report lagged', [unprompted, sequel('answer'), stop('Noted.')], []],
  ['a move to the background', [probe({ hasMoved: true })], []],
])('a question, then %s', ([, steps, waits]) => expect(after([prompt(), stop('A?'), ...steps])).toEqual(waits));

test('a question that a plan covers is listed once the plan is declined, unless the person has written', () => {
  const planned = [prompt(), { ...stop('A?'), dialog: { form: 'plan', text: 'Plan' } }];
  const declined = probe(({ waits }) => ({ returned: [waits[0].id] }));
  expect(after(planned)).toEqual(['Plan@2']);
  expect(after([...planned, declined])).toEqual(['A?@2 spent']);
  expect(after([...planned, declined, prompt()])).toEqual([]);
});

test('a wake-up that is still in the transcript does not begin its turn again', () => {
  const isRunningAfter = (steps) => isTurnRunning(deliver(steps.map((step, index) => ({ ...step, at: index + 1 }))));
  const woken = [prompt(), stop('A?'), sequel('wake-up')];
  expect(isRunningAfter(woken)).toBe(true);
  expect(isRunningAfter([...woken, stop('Noted.'), sequel('wake-up')])).toBe(false);
});

test('words that are typed while the Stop hook is held answer the question, whatever the report says', () => {
  expect(after([prompt('one'), stop('A?'), { ...prompt('one'), promptedAt: 0 }])).toEqual([]);
});

test('a resumed question earns no reminder, and a moved one keeps its own', () => {
  expect(after([{ ...start, verdict: asks('A?') }])).toEqual(['A?@1 spent']);
  const moved = deliver([stop('A?'), reminded(1), end].map((step, index) => ({ ...step, at: index + 1 })));
  const { waits } = deliver([{ ...start, at: 9, movedFrom: 's', movedQuestion: moved.history.unanswered }]);
  expect(waits).toMatchObject([{ text: 'A?', reminders: { state: 'running', since: 1, given: 1 } }]);
});

test.for([
  ['takes the question that it opened on along when it moves', [], { text: 'A?', reminders: { state: 'spent' } }],
  ['has none to take once the person has written there', [prompt()], undefined],
])('a second terminal %s', ([, steps, question]) => {
  const opened = [{ ...start, verdict: asks('A?'), isSecond: true }, ...steps];
  expect(after(opened)).toEqual([]);
  const { history } = deliver([...opened, end].map((step, index) => ({ ...step, at: index + 1 })));
  expect({ question: history.unanswered }).toMatchObject({ question });
});
