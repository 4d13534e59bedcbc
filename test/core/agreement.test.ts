// The reducer against the logic that it replaces, on seeded random histories. After every step the old record,
// migrated, must equal the new one.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decide } from '../../daemon/decide.ts';
import { nextState } from '../../hooks/next-state.ts';
import { withDialogAnswered, withDialogHandedBack, withHookReply } from '../../src/answers/record.ts';
import { basisOf } from '../../src/core/facts.ts';
import { nudgeOf } from '../../src/core/nudge.ts';
import { reduce } from '../../src/core/reduce.ts';
import { standingOf } from '../../src/core/standing.ts';
import { snooze } from '../../src/reminders/schedule.ts';
import { standingOf as oldStandingOf } from '../../src/reminders/standing.ts';
import { parseRecord } from '../../src/store/format.ts';
import { addNote } from '../../src/store/note.ts';
import { publicView } from '../../src/store/reconcile.ts';
import { newSession, silence } from '../../src/store/session.ts';
import { fromVersion1 } from '../../src/store/version-1.ts';

const of = (...values) => fc.constantFrom(...values);
const verdict = of(undefined, 'A?', 'B?', 'Done.').map((tail) => tail && { waiting: tail.endsWith('?'), tail });
const call = of('one', 'two');
const subagent = of(undefined, undefined, 'helper');
const typed = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields });
const hookEvent = fc.oneof(
  typed('session-started'),
  typed('prompted', { prompt: of('typed', 'cron'), wakeUp: of(false, false, true) }),
  typed('tool-ended', { call, subagent, provesTurn: fc.boolean() }),
  typed('question-posed', { text: of('P?') }),
  typed('turn-ended', { message: of('M'), crons: of([], ['cron']), goesOn: of(false, false, true) }),
  typed('turn-ended', { crons: of([]) }),
  typed('turn-failed', { text: of('F', 'G') }),
  typed('interrupted'),
  typed('dialog-opened', { kind: of('permission', 'plan'), text: call, call, subagent }),
  typed('dialog-opened', { kind: of('choice'), text: call, call, endIsTold: of(true), unconfirmed: of('id') }),
  typed('dialog-closed', { call }),
  typed('session-ended'),
);
const facts = fc.record({
  activity: fc.option(fc.record({ state: of('idle', 'working', 'waiting'), ago: of(100, 900, 9000) }), {
    nil: undefined,
  }),
  turn: of(undefined, undefined, 'running', { how: 'completed' }, { how: 'interrupted' }, { how: 'failed', text: 'F' }),
  interrupted: of(false, false, false, true),
  returned: fc.boolean(),
  released: of(false, false, true),
});
const hook = {
  event: hookEvent,
  verdict,
  turnId: of(undefined, 't1', 't2'),
  preview: of(undefined, 'P'),
  isHeld: fc.boolean(),
};
const step = fc.oneof(
  { weight: 12, arbitrary: typed('hook', { ...hook, lateBy: of(0, 0, 0, 1500, 2500) }) },
  { weight: 3, arbitrary: typed('probe', { facts }) },
  ...['note', 'answer', 'release', 'reply', 'remind', 'spend', 'snooze', 'silence'].map((type) => ({
    weight: 1,
    arbitrary: typed(type),
  })),
);

const migrated = (old) => parseRecord('s', JSON.parse(JSON.stringify(fromVersion1(old)))).session;
const plain = (session) => JSON.parse(JSON.stringify(session, (_key, value) => (value === false ? undefined : value)));

function probe(old, session, given, now) {
  const ids = (isWanted) => (isWanted ? old.waits.map(({ id }) => id) : []);
  const holders = old.waits.filter(({ holder }) => holder).map(({ id }) => id);
  const shared = {
    activity: given.activity && { state: given.activity.state, since: now - given.activity.ago },
    turn: given.turn?.how ? { ...given.turn, at: now } : given.turn,
    interrupted: ids(given.interrupted),
    returned: given.returned ? old.waits.filter(({ unconfirmed }) => unconfirmed).map(({ id }) => id) : [],
  };
  const before = { ...shared, alive: true, held: given.released ? [] : holders };
  const facts = { ...shared, basis: basisOf(session), released: given.released ? holders : [] };
  const next = decide(old, { facts: before, schedule: [1e9, 2e9, 3e9], now, speaking: undefined }).session;
  // Retiring is now the desk's decision, and no part of a probe.
  const waits = next?.waits.map((wait) => ({ ...wait, retired: old.waits.find(({ id }) => id === wait.id)?.retired }));
  for (const wait of waits ?? []) {
    const was = oldStandingOf(wait, next, before, now);
    const after = migrated({ ...next, waits });
    const is = standingOf(
      after.waits.find(({ id }) => id === wait.id),
      after,
      facts,
      now,
    );
    expect(is.heldBecause).toBe(was.reason);
  }
  return [next && { ...next, waits }, { type: 'probed', facts, unchangedForMs: 0 }, now];
}

function bothWays(old, session, step, now) {
  const [wait] = old.waits;
  const held = old.waits.find(({ holder }) => holder);
  const counted = (change) => ({ ...old, waits: [{ ...wait, ...change }, ...old.waits.slice(1)] });
  const from = wait && { given: wait.given, passed: wait.passed };
  if (step.type === 'probe') return probe(old, session, step.facts, now);
  if (step.type === 'note') return [addNote(old, 'N', now), { type: 'noted', text: 'N' }, now];
  if (step.type === 'reply') return [withHookReply(old, now), { type: 'reply-passed-on' }, now];
  if (step.type === 'silence') return [silence(old), { type: 'silenced' }, now];
  if (step.type === 'snooze')
    return [snooze(old, now + 5, [1, 2, 3]), { type: 'snoozed', forMs: 5, thresholds: 3 }, now];
  if (step.type === 'answer')
    return wait && [withDialogAnswered(old, wait.id), { type: 'answered', wait: wait.id }, now];
  if (step.type === 'release')
    return held && [withDialogHandedBack(old, held.id, now), { type: 'hold-released', wait: held.id }, now];
  if (step.type !== 'hook') {
    if (!wait || wait.retired) return undefined;
    if (step.type === 'spend')
      return [counted({ retired: 'spent' }), { type: 'reminders-spent', wait: wait.id, from }, now];
    const passed = wait.passed + 1;
    return [counted({ given: wait.given + 1, passed }), { type: 'reminded', wait: wait.id, from, passed }, now];
  }
  const { event, verdict, turnId, preview } = step;
  const [at, holder] = [now - step.lateBy, step.isHeld && !event.unconfirmed ? 7 : undefined];
  const renamed = {
    prompted: { type: 'turn-began', input: event.prompt },
    'dialog-opened': { form: event.kind, subagent: event.subagent && { id: event.subagent } },
  };
  const next = nextState(old, { event, at, verdict, turnId, preview, holder });
  return [
    next.session,
    { ...event, ...renamed[event.type], verdict, turnId, preview, holderPid: holder },
    at,
    next.outcome,
  ];
}

test('old and new logic agree after every step', () => {
  let steps = 0;
  const run = (history) => {
    let old = { ...newSession('s'), origin: { agent: 'claude', env: {}, process: { pid: 1 } } };
    let session = migrated(old);
    for (const [index, step] of history.entries()) {
      const [nextOld, event, at, outcome] = bothWays(old, session, step, 1e6 + index * 1001) ?? [];
      if (!event) continue;
      const next = reduce(session, event, at);
      expect(next.session && plain(next.session)).toEqual(nextOld && plain(migrated(nextOld)));
      if (!nextOld) return;
      if (outcome) expect(next.outcome).toBe(outcome);
      expect(nudgeOf(next.session)).toEqual(publicView(nextOld));
      [old, session] = [nextOld, next.session];
      steps++;
    }
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 30, size: 'max' }), run), {
    seed: 12,
    numRuns: 1000,
  });
  expect(steps).toBeGreaterThan(10_000);
});
