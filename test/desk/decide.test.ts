import { describe, expect, test } from 'vitest';
import { decide } from '../../daemon/decide.ts';
import { reminderTitle, spokenLine } from '../../daemon/outlets/line.ts';
import { HOUR, MINUTE, SECOND } from '../../src/core/duration.ts';
import { snooze } from '../../src/reminders/schedule.ts';
import { newSession, newWait, pendingWaits, withWait } from '../../src/store/session.ts';

const BEGAN = 1_800_000_000_000;
const SCHEDULE = [5 * MINUTE, 10 * MINUTE, 15 * MINUTE];

const waiting = (kind = 'question', rest = {}) => ({
  ...withWait(newSession('s'), newWait(kind, 'Well?', BEGAN, rest)),
  turn: { by: 'person', at: BEGAN - SECOND, ended: kind === 'question' && !rest.staged },
});
const reports = (state, afterMs) => ({ activity: { state, since: BEGAN + afterMs } });

function look(session, afterMs, { schedule = SCHEDULE, speaking = undefined, ...facts } = {}) {
  return decide(session, {
    facts: { alive: true, interrupted: [], ...facts },
    schedule,
    speaking,
    now: BEGAN + afterMs,
  });
}

/** Runs the clock from `fromMs`, waking only when asked to. Gives each reminder as [minute given, its title]. */
function play(first, fromMs, situation = {}) {
  const given = [];
  let session = first;
  for (let afterMs = fromMs; afterMs < 24 * HOUR; ) {
    const plan = look(session, afterMs, situation);
    session = plan.due ? withWait(plan.session, plan.due.wait) : plan.session;
    if (plan.due) given.push([afterMs / MINUTE, reminderTitle(plan.due.afterMs)]);
    else if (plan.wakeAt) afterMs = plan.wakeAt - BEGAN;
    else break;
  }
  expect(pendingWaits(session)).toEqual([]);
  return given;
}

const ON_TIME = [5, 10, 15].map((minutes) => [minutes, `${minutes}-minute reminder`]);

describe('the schedule', () => {
  test.each([
    ['gives three reminders on their deadlines, then retires', 0, ON_TIME],
    ['gives one reminder for two missed thresholds, with the true time', 12, [[12, '12-minute reminder'], ON_TIME[2]]],
    ['gives one reminder when all were missed', 47, [[47, '47-minute reminder']]],
    ['still speaks at two hours', 120, [[120, '2-hour reminder']]],
    ['is silent after two hours', 121, []],
  ])('%s', (_name, fromMinute, expected) => expect(play(waiting(), fromMinute * MINUTE)).toEqual(expected));

  test('speaks after two hours where it asks to', () => {
    const schedule = [5 * MINUTE, 3 * HOUR];
    expect(play(waiting(), 150 * MINUTE, { schedule })).toEqual([[180, '3-hour reminder']]);
    expect(play(waiting(), 9 * HOUR, { schedule })).toEqual([]);
  });

  test('is not early by a millisecond', () => {
    expect(look(waiting(), 5 * MINUTE - 1).due).toBeUndefined();
  });

  test('keeps a wait until its last line has been spoken', () => {
    const session = waiting('question', { given: 3, passed: 3 });
    expect(pendingWaits(look(session, 15 * MINUTE, { speaking: session.waits[0].id }).session)).toHaveLength(1);
  });

  test("keeps a clock for each of a session's waits", () => {
    const session = withWait(waiting(), newWait('failure', 'Stopped.', BEGAN + MINUTE));
    expect(play(session, 0).map(([minute]) => minute)).toEqual([5, 6, 10, 11, 15, 16]);
  });
});

describe('a dialog', () => {
  test('that the client reports as open gets every reminder', () => {
    expect(play(waiting('permission'), 0, reports('waiting', 100))).toEqual(ON_TIME);
  });

  test('gets one reminder where the client reports nothing', () => {
    expect(play(waiting('permission'), 0)).toEqual([ON_TIME[0]]);
  });

  test('that is a form gets every reminder, since a hook tells of its answer', () => {
    expect(play(waiting('form'), 0)).toEqual(ON_TIME);
  });

  test.each([
    ['approved', 'working'],
    ['refused', 'idle'],
  ])('that was %s in the terminal is never spoken', (_name, state) => {
    expect(play(waiting('permission'), 10 * SECOND, reports(state, 10 * SECOND))).toEqual([]);
  });

  test('outlives a report from before it opened', () => {
    expect(look(waiting('permission'), SECOND, reports('working', -SECOND)).session.waits).toHaveLength(1);
  });
});

describe('a question', () => {
  const note = waiting('question', { staged: true, noted: true });

  test('from the end of a turn is spoken while a background task keeps the client busy', () => {
    expect(play(waiting(), 0, reports('working', -SECOND))).toEqual(ON_TIME);
  });

  test.each(['working', 'waiting'])('from inside a turn is held, uncounted, while the client is %s', (state) => {
    const plan = look(note, 6 * MINUTE, reports(state, -SECOND));
    expect(plan.due).toBeUndefined();
    expect(plan).toMatchObject({ session: note, heldBecause: expect.any(String), wakeAt: expect.any(Number) });
  });

  test('from inside a turn ends with an interruption', () => {
    expect(play(note, 5 * MINUTE, { interrupted: [note.waits[0].id] })).toEqual([]);
  });
});

test.each([
  ['a dead session', waiting(), 5 * MINUTE, { alive: false }],
  ['an ended session, once its late hooks are over', { ...newSession('s'), endedAt: BEGAN }, 2 * MINUTE, {}],
  ["a script's spent nudge", { ...waiting('question', { retired: 'spent' }), savedAt: BEGAN }, 2 * HOUR, {}],
])('%s is forgotten in silence', (_name, session, afterMs, facts) => {
  const plan = look(session, afterMs, facts);
  expect([plan.session, plan.due]).toEqual([undefined, undefined]);
});

test.each([
  [
    { afterMs: 5 * MINUTE, person: 'Ada', session: 'Billing export', colour: 'green' },
    '5-minute reminder. Hey Ada, back over here on the Billing export session, the green one. Ship it?',
  ],
  [{ afterMs: 2 * SECOND, session: 'shop' }, '2-second reminder. Hey, back over here on the shop session. Ship it?'],
  [{ afterMs: 90 * MINUTE + 40 * SECOND, session: '' }, '90-minute reminder. Hey, back over here. Ship it?'],
  [{ afterMs: MINUTE, session: '' }, '1-minute reminder. Hey, back over here. Ship it?'],
])('the spoken line for %j', (parts, line) =>
  expect(spokenLine([{ ...parts, text: 'Ship it?' }], parts.person)).toBe(line),
);

describe('a reminder that was held back', () => {
  const titles = (given) => given.map(([minute, title]) => `${minute}: ${title}`);

  test('by the person looking uses up none, and the rest keep their spacing', () => {
    expect(titles(play(waiting('question', { inSight: true }), 17 * MINUTE))).toEqual([
      '17: 17-minute reminder',
      '22: 22-minute reminder',
      '27: 27-minute reminder',
    ]);
  });

  test('by a long call or quiet hours is given once, unless that ended hours ago', () => {
    const postponed = waiting('question', { postponedAt: BEGAN + 8 * HOUR });
    expect(titles(play(postponed, 8 * HOUR))).toEqual(['480: 8-hour reminder']);
    expect(play(postponed, 11 * HOUR)).toEqual([]);
  });

  test('by a snooze comes at its end, also past two hours and after the last reminder', () => {
    expect(titles(play(snooze(waiting(), BEGAN + 12 * MINUTE, SCHEDULE), 0))).toEqual([
      '12: 12-minute reminder',
      '15: 15-minute reminder',
    ]);
    const spent = waiting('question', { given: 3, passed: 3, retired: 'spent' });
    expect(titles(play(snooze(spent, BEGAN + 3 * HOUR, SCHEDULE), HOUR))).toEqual(['180: 3-hour reminder']);
  });
});

describe('an announcement', () => {
  const part = (session, text, colour = undefined) => ({ afterMs: 5 * MINUTE, session, text, colour });

  test('names each session that is due, and never starts with a name', () => {
    expect(spokenLine([part('shop', 'Push it?', 'red'), part('blog', 'Pick a theme'), part('', 'Tea.')], 'Sam')).toBe(
      '5-minute reminder. Hey Sam, 3 sessions are waiting. The shop session, the red one. Push it? The blog session. Pick a theme. A note: Tea.',
    );
  });

  test('of many sessions leaves the questions out', () => {
    const line = spokenLine([...'abcdefg'].map((name) => part(name, 'Push it?')));
    expect(line).toMatch(/7 sessions are waiting\. The a session\. The b session\..* The g session\.$/);
  });
});
