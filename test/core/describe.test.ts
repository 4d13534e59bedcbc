// The one definition of "waiting", and what a probe does to a record.
import { expect, test } from 'vitest';
import { shiftTimes } from '../../src/core/clock.ts';
import { describe } from '../../src/core/describe.ts';
import { HOUR, MINUTE } from '../../src/core/duration.ts';
import { basisOf } from '../../src/core/facts.ts';
import { reduce } from '../../src/core/reduce.ts';
import { deliver, dialog, end, failure, note, pending, prompt, reminded, stop, take, timed, tool } from './steps.ts';

const NOW = 10_000;
const reports = (state, since, more = {}) => ({ activity: { state, since, ...more } });
const aside = dialog('D', { aside: true });
const placed = { type: 'session-started', origin: { agent: 'codex', env: {}, shared: true } };
const probe = (session, facts = {}, { now = NOW, unchangedForMs = 0 } = {}) =>
  reduce(session, { type: 'probed', facts: { basis: basisOf(session), ...facts }, unchangedForMs }, now);

test.for([
  ['a turn under way', [prompt()], {}, 'working', []],
  ['a turn that the client says is over', [prompt()], reports('idle', 5), 'idle', []],
  ['background work', [stop('Built.')], reports('working', 0), 'working', []],
  ['a finished turn', [{ ...stop('Built.'), preview: 'Built.' }], {}, 'finished', []],
  ['a question', [stop('A?')], {}, 'waiting', ['blocking']],
  ['a question beside background work', [stop('A?')], reports('working', 0), 'waiting', ['blocking']],
  ['a question whose reminders are spent', [placed, stop('A?'), reminded(3, 'spent')], {}, 'waiting', ['blocking']],
  ["a script's nudge", [note('N')], {}, 'waiting', ['blocking']],
  ['the same once its file is retired', [note('N'), reminded(3, 'spent')], {}, 'idle', ['tentative']],
  ['a cleared question', [stop('A?'), { type: 'silenced' }], {}, 'idle', []],
  ['a failure', [failure('limit')], {}, 'failed', ['blocking']],
  ['a note inside a turn', [prompt(), note('N')], {}, 'working', ['tentative']],
  ['the same while the client works', [prompt(), note('N')], reports('working', 0), 'working', ['tentative, held']],
  ['the same once it has been spoken', [prompt(), note('N'), reminded(1)], {}, 'waiting', ['blocking']],
  ['a question inside an interrupted turn', [prompt(), tool('A?')], reports('idle', 5), 'idle', []],
  ['a dialog', [dialog('D')], reports('waiting', 2), 'waiting', ['blocking']],
  ['a dialog that the client never showed', [dialog('D')], reports('working', 0), 'working', []],
  [
    "a subagent's, which another hook may hide",
    [dialog('D', { subagent: { id: 's' } })],
    reports('working', 0),
    'working',
    ['tentative, held'],
  ],
  ['a dialog that was approved', [dialog('D')], reports('working', 5), 'working', []],
  ['a dialog that our hook hides', [dialog('D', { holderPid: 7 })], reports('working', 5), 'waiting', ['blocking']],
  ['a dialog beside an idle prompt box', [aside], reports('idle', -6000), 'waiting', ['blocking']],
  ['the same once it is answered', [aside], reports('idle', 5), 'idle', []],
  ['the same, answered as its hook began', [aside], reports('idle', -100), 'idle', []],
  ['the same, outlasting background work', [aside], reports('idle', 5, { hasAside: true }), 'waiting', ['blocking']],
  ['a dialog that may be refused', [prompt(), dialog('D', { unconfirmed: 'id' })], {}, 'working', ['tentative, held']],
])('%s', ([, steps, facts, state, standings]) => {
  const described = describe(deliver(timed(steps)), facts, NOW);
  expect(described.state).toBe(state);
  expect(described.waits.map(({ standing, heldBecause }) => `${standing}${heldBecause ? ', held' : ''}`)).toEqual(
    standings,
  );
});

test.for([
  ['confirms a dialog that has lasted', [dialog('D', { unconfirmed: 'id' })], () => ({}), { phase: { is: 'shown' } }],
  ['drops one that was refused', [dialog('D', { unconfirmed: 'id' })], (id) => ({ returned: [id] }), undefined],
  ['drops an interrupted one', [dialog('D')], (id) => ({ interrupted: [id] }), undefined],
  [
    'shows one whose hook was killed',
    [dialog('D', { holderPid: 7 })],
    (id) => ({ released: [id] }),
    { phase: { is: 'shown' } },
  ],
  [
    'makes a question of it after its turn',
    [dialog('D', { holderPid: 7 }), stop('Built.')],
    (id) => ({ released: [id] }),
    { kind: 'question' },
  ],
  [
    'drops a killed `nudge ask`, also after a turn',
    [{ type: 'ask-opened', text: 'Q', holderPid: 7 }, stop('Built.')],
    (id) => ({ released: [id] }),
    undefined,
  ],
])('a probe %s', ([, steps, factsFor, left]) => {
  const session = deliver(timed(steps));
  expect(probe(session, factsFor(session.waits[0].id)).session.waits).toMatchObject(left ? [left] : []);
});

test('a probe that a hook has overtaken changes nothing', () => {
  const before = deliver(timed([prompt()]));
  const session = take(before, { ...dialog('D'), at: 2 });
  expect(probe(session, { basis: basisOf(before), isDead: true })).toMatchObject({
    session,
    refusal: expect.any(String),
  });
});

test.for([
  ['a dead session', [stop('A?')], { isDead: true }, {}],
  ['an ended session, once its late hooks are over', [end], {}, { now: 2 * MINUTE }],
  ["a script's spent nudge", [note('N'), reminded(3, 'spent')], {}, { unchangedForMs: 2 * HOUR }],
  ['a cleared session with no process', [placed, stop('A?'), { type: 'silenced' }], {}, { unchangedForMs: 25 * HOUR }],
])('%s is forgotten', ([, steps, facts, when]) => {
  expect(probe(deliver(timed(steps)), facts, when).session).toBeUndefined();
});

test.for([
  ['a session with no process', [placed, stop('A?')]],
  ["a script's `nudge ask`", [{ type: 'ask-opened', text: 'Q', holderPid: 7 }]],
])('%s is kept while it waits, though its reminders are spent', ([, steps]) => {
  const { session } = probe(deliver(timed([...steps, reminded(3, 'spent')])), {}, { unchangedForMs: 100 * HOUR });
  expect(describe(session, {}, NOW).state).toBe('waiting');
});

test('of two desks that go by the same count, one wins the reminder', () => {
  const session = deliver(timed([stop('A?')]));
  const [event] = reminded(1).eventsFor(session);
  const second = reduce(reduce(session, event, 2).session, event, 3);
  expect([pending(second.session), second.refusal]).toEqual([['A?@1×1'], expect.any(String)]);
});

test('every clock time in a record moves with the clock, and no other number does', () => {
  const historyFrom = (start) =>
    deliver(
      [
        { type: 'session-started', origin: { agent: 'claude', env: {}, process: { pid: 7 } } },
        { ...prompt(), mode: 'plan', words: 'w' },
        stop('A?'),
        { eventsFor: ({ waits }) => [{ type: 'reminder-held', wait: waits[0].id, why: 'postponed' }] },
        reminded(2),
        dialog('D', { holderPid: 9, subagent: 'helper' }),
        { eventsFor: ({ waits }) => [{ type: 'hold-released', wait: waits[1].id }] },
        { type: 'snoozed', forMs: 5, thresholds: 3 },
        { type: 'reply-sent' },
      ].map((step, index) => ({ ...step, at: start + index })),
    );
  const withoutIds = (session) =>
    JSON.parse(JSON.stringify(session, (key, value) => (key === 'id' ? undefined : value)));
  expect(withoutIds(shiftTimes(historyFrom(3 * HOUR), -HOUR))).toEqual(withoutIds(historyFrom(2 * HOUR)));
});

test('a dialog that the client has yet to show is in doubt before it is dropped', () => {
  const { waits } = describe(deliver(timed([dialog('D')])), reports('working', 0), 3000);
  expect(waits).toMatchObject([{ standing: 'tentative' }]);
});
