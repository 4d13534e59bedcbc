import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nudgeOf } from '../../src/core/nudge.ts';
import { apply, readSession } from '../../src/store/store.ts';
import { readOr } from '../rig/home.ts';
import { scratchHome } from '../rig/scratch.ts';
import { LOOK, store } from './rig.ts';
import { layOut, VERSION_1 } from './version-1.ts';

const question = (phase, source, rest = {}) => [{ kind: 'question', phase, source, ...rest }];
const dialog = (form, phase, rest = {}) => [{ kind: 'dialog', form, phase, call: 'call', ...rest }];
const counted = (reminders) => [{ reminders }];

const EXPECTED = {
  'question-settled': { waits: question('settled', 'message', { asked: 'Want me to commit this?' }) },
  'question-settled-note': { waits: question('settled', 'note', { text: 'Pick a region.' }) },
  'question-settled-posed': { waits: question('settled', 'tool') },
  'question-staged': { waits: question('staged', 'message') },
  'question-staged-note': { waits: question('staged', 'note') },
  'question-staged-posed': { waits: question('staged', 'tool') },
  'question-from-dialog': { waits: question('settled', 'message', { call: 'call' }) },
  'question-replaced': { turn: { byCron: true }, history: { replaced: question('settled', 'message'), crons: ['c'] } },
  'dialog-shown': { waits: dialog('permission', { is: 'shown' }, { turnId: 't1', endIsTold: false }) },
  'dialog-plan': { waits: dialog('plan', { is: 'shown' }) },
  'dialog-form': { waits: dialog('form', { is: 'shown' }, { endIsTold: true }) },
  'dialog-hidden': {
    origin: { shared: true, server: { pid: 4243 } },
    waits: dialog(
      'permission',
      { is: 'hidden', holderPid: 4300 },
      { subagent: { id: 'helper', transcript: '/srv/helper.jsonl' } },
    ),
  },
  'dialog-handed-back': { waits: dialog('permission', { is: 'shown', since: 1_790_000_005_000 }) },
  'dialog-unconfirmed': { waits: dialog('choice', { is: 'unconfirmed', callId: 'call_1' }) },
  'dialog-choice': { waits: dialog('choice', { is: 'shown' }, { endIsTold: true }) },
  ask: { name: { label: 'backup' }, waits: [{ kind: 'ask', holderPid: 4400 }] },
  failure: { waits: [{ kind: 'failure' }] },
  'reminders-running': {
    waits: counted({
      state: 'running',
      given: 1,
      passed: 2,
      slipMs: 90_000,
      inSight: true,
      postponedAt: 1_790_000_000_500,
    }),
    snoozedUntil: 1_790_003_600_000,
    name: { label: 'Till', title: { text: 'Fix the till', byUser: true } },
    marks: { typedInWindow: '77', banner: true },
  },
  'reminders-spent': { waits: counted({ state: 'spent', given: 3 }) },
  'reminders-silenced': { waits: counted({ state: 'silenced' }) },
  finished: { lastTurn: { finished: { preview: 'It is done.' }, message: { text: 'It is done.' } } },
  replied: {
    reply: { throughHook: 1, takenAt: 1_790_000_003_000, sentAt: 1_790_000_005_000, unsent: { text: 'Yes' } },
  },
  ended: { life: { startedAt: 1_790_000_002_000, endedAt: 1_790_000_004_000 } },
  publishing: { waits: question('settled', 'message') },
};

/** Every text and number in a value. */
const valuesIn = (value) =>
  typeof value === 'object' ? Object.values(value).flatMap(valuesIn) : typeof value === 'boolean' ? [] : [value];

test.for(Object.keys(VERSION_1))("the first release's record %s opens whole, and stays so once it is saved", (id) => {
  const { paths } = scratchHome();
  const { version: _, savedAt: _at, savedTick: _tick, shown, waits, ...rest } = VERSION_1[id];
  layOut(paths, VERSION_1[id]);
  const session = readSession(paths, id);
  expect(session).toMatchObject(EXPECTED[id]);
  expect(nudgeOf(session)).toEqual(shown);
  expect(valuesIn(session)).toEqual(expect.arrayContaining(valuesIn([rest, waits])));

  store(paths, [LOOK], id);
  expect(JSON.parse(readOr(`${paths.records}/${id}.json`))).toMatchObject({ version: 2 });
  expect(readSession(paths, id)).toEqual(session);
});

test("the first release's files go with their session", () => {
  const { paths } = scratchHome();
  layOut(paths, VERSION_1['question-settled']);
  store(paths, [LOOK], 'question-settled');
  apply(paths, 'question-settled', { type: 'forgotten' });
  expect(
    [`${paths.state}/sessions`, paths.records, paths.nudges, paths.attempts].flatMap((folder) => readdirSync(folder)),
  ).toEqual([]);
});
