import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HOUR } from '../../src/core/duration.ts';
import { basisOf } from '../../src/core/facts.ts';
import { sessionName } from '../../src/core/name.ts';
import { nudgeOf } from '../../src/core/nudge.ts';
import { isSessionId, newSession } from '../../src/core/session.ts';
import { catchUp } from '../../src/store/catch-up.ts';
import { readLog, writeLog } from '../../src/store/log.ts';
import { apply, listLaterIds, readSession, readSessions } from '../../src/store/store.ts';
import { deliver, pending, prompt, stop, take } from '../core/steps.ts';
import { readOr, writeWithFolders } from '../rig/home.ts';
import { scratchHome } from '../rig/scratch.ts';
import { LOOK, store, storeDuring } from './rig.ts';

const NOW = 900_000;
const NAMED = { type: 'renamed', name: 'shop' };
const session = deliver([{ ...stop('A?'), at: 60_500 }, NAMED]);
const shown = nudgeOf(session);
const edited = (found, record = { session, shown }) => catchUp({ savedAt: 60_600, ...record }, found, { savedAt: NOW });

describe('an edit to the public files', () => {
  test.each([
    ['that changes nothing keeps the exact time', shown, ['A?@60500']],
    ['that deletes the nudge silences it', {}, []],
    ['that has only emptied the nudge is waited for', { ...shown, text: '' }, ['A?@60500']],
    ['of the text rewords it', { ...shown, text: 'N', writtenAt: 70_000 }, ['N@60500']],
    ['of the counter is taken', { ...shown, given: 2 }, ['A?@60500×2']],
    ['of the time is taken', { ...shown, sinceSeconds: 10 }, ['A?@10000']],
    ['to a time in the future counts from now', { ...shown, sinceSeconds: 5000 }, [`A?@${NOW}`]],
    ['that deletes the files beside the nudge loses nothing', { text: 'A?' }, ['A?@60500']],
  ])('%s', (_name, found, expected) => expect(pending(edited(found))).toEqual(expected));

  test('of the name is taken', () => {
    expect(sessionName(edited({ ...shown, name: 'till' }))).toBe('till');
  });

  test('that is a lone nudge waits from when it was written', () => {
    expect(pending(edited({ text: 'N', writtenAt: 70_000 }, { session: newSession('s') }))).toEqual(['N@70000']);
  });
});

test('after the clock is set back, a wait does not begin in the future and an answer still ends it', () => {
  const now = 5 * HOUR;
  const moved = catchUp(
    { session: deliver([{ ...stop('A?'), at: 6 * HOUR }]), savedAt: 6 * HOUR },
    {},
    { savedAt: now },
  );
  expect(pending(moved)).toEqual([`A?@${now - 1000}`]);
  expect(pending(take(moved, { ...prompt(), at: now - 100 }))).toEqual([]);
});

test.each([
  [{ title: { text: ' Fix the  login page now' } }, 'Fix the login page'],
  [{ origin: { project: '/srv/shop/' } }, 'shop'],
  [{ title: { text: 'a\u001bb' } }, 'a b'],
  [{ title: { text: `${'a'.repeat(59)}🙂` } }, 'a'.repeat(59)],
])('the session %j is called %j', ({ title, origin }, name) =>
  expect(sessionName({ name: { title }, origin })).toBe(name),
);

test.each(['', '..', '../x', 'a/b', 'a\nb', 'a.name', 'a~', '.a.swp', 'a'.repeat(241), 7])(
  '%j is no session id',
  (id) => expect(isSessionId(id)).toBe(false),
);

describe('the store', () => {
  function stored(prepare = (_paths) => {}) {
    const { paths } = scratchHome();
    prepare(paths);
    store(paths, [NAMED, { ...stop('A?'), at: 5000 }]);
    const record = `${paths.records}/s.json`;
    return { paths, record, nudge: `${paths.nudges}/s`, review: () => store(paths, [LOOK]) };
  }

  test.each([
    ['before the nudge was there', (nudge) => rmSync(nudge)],
    ['while the last text was still there', (nudge) => writeFileSync(nudge, 'Older?\n')],
  ])('finishes publishing after a kill %s', (_name, undo) => {
    const { record, nudge, review } = stored();
    writeFileSync(record, JSON.stringify({ ...JSON.parse(readFileSync(record, 'utf8')), publishing: true }));
    undo(nudge);
    expect(pending(review())).toEqual(['A?@5000']);
    expect(readOr(nudge)).toBe('A?\n');
    rmSync(nudge);
    expect(pending(review())).toEqual([]);
  });

  test.each(['{"version":2,"wai', '{"version":2,"savedAt":1,"session":{"waits":[null]}}', 'null'])(
    'rebuilds the record %s from the public files',
    (text) => {
      const { paths, record } = stored();
      writeFileSync(record, text);
      expect(pending(readSession(paths, 's'))).toEqual(['A?@5000']);
    },
  );

  test('takes a wait with no id or kind for damage', () => {
    const { paths, record } = stored();
    writeFileSync(record, readFileSync(record, 'utf8').replace(/"id":"question-\w+",|"kind":"question",/g, ''));
    expect(readSession(paths, 's').waits).toMatchObject([{ kind: 'question', source: 'note', text: 'A?' }]);
  });

  test('leaves the record of a later version alone, and its nudge', () => {
    const { paths, record, nudge, review } = stored();
    writeFileSync(record, '{"version":3}');
    expect(review).toThrow(/later version/);
    expect(() => apply(paths, 's', { type: 'forgotten' })).toThrow(/later version/);
    expect([readSessions(paths), listLaterIds(paths)]).toEqual([[], ['s']]);
    expect([record, nudge].map((file) => readOr(file))).toEqual(['{"version":3}', 'A?\n']);
  });

  const ended = { ...prompt(), at: 6000 };
  const asking = { ...stop('B?'), at: 7000 };
  const gone = { type: 'forgotten' };

  describe.each([
    ['ends', ended],
    ['changes', asking],
  ])('when the wait on show %s', (_name, change) => {
    test.each(['before', 'after'])('keeps a note whose writer opened the file %s it was read', (when) => {
      const { paths, nudge, review } = stored();
      let writer = when === 'before' ? openSync(nudge, 'w') : undefined;
      storeDuring(paths, change, () => {
        writer ??= openSync(nudge, 'w');
      });
      review();
      writeFileSync(writer, 'Pick a region.\n');
      closeSync(writer);
      expect(review().waits.map(({ text }) => text)).toEqual(['Pick a region.']);
    });
  });

  describe('keeps a note that is renamed into place', () => {
    const texts = (session) => session.waits.map(({ text }) => text);

    test.each([
      ['as the wait on show ends', true, ended],
      ['as the wait on show changes', true, asking],
      ['as the first wait begins', false, asking],
      ["as the session's files go", true, gone],
      ["as a quiet session's files go", false, gone],
    ])('%s', (_name, isWaiting, change) => {
      const { paths, nudge, review } = stored();
      if (!isWaiting) store(paths, [ended]);
      storeDuring(paths, change, () => {
        writeFileSync(`${nudge}~`, 'Pick a region.\n');
        renameSync(`${nudge}~`, nudge);
      });
      expect(texts(review())).toEqual(['Pick a region.']);
      expect(readdirSync(paths.nudges).filter((name) => name.startsWith('.'))).toEqual([]);
    });

    test.each([
      ['Pick a region.', 'Pick a region.'],
      ['A?', 'B?'],
    ])('while publishing is unfinished, where %j gives %j', (written, expected) => {
      const { paths, nudge, review } = stored();
      // The counter cannot be written, so the record goes on saying that it is publishing.
      rmSync(paths.attempts, { recursive: true });
      writeFileSync(paths.attempts, '');
      store(paths, [asking]);
      rmSync(paths.attempts);
      writeFileSync(nudge, `${written}\n`);
      expect(texts(review())).toEqual([expected]);
      expect(readOr(nudge)).toBe(`${expected}\n`);
    });
  });

  test('restores a nudge file that was left empty, and removes one that has no wait', () => {
    const { paths, nudge } = stored();
    const files = [nudge, `${paths.nudges}/lone`];
    for (const file of files) {
      writeFileSync(file, '');
      utimesSync(file, 1, 1);
    }
    for (const id of ['s', 'lone']) store(paths, [LOOK], id);
    expect(files.map((file) => readOr(file, null))).toEqual(['A?\n', null]);
  });

  test('does not forget a stale nudge that its script has written again since it was judged', () => {
    const { paths, nudge } = stored();
    const basis = basisOf(readSession(paths, 's'));
    writeFileSync(nudge, 'Again?\n');
    expect(apply(paths, 's', { type: 'forgotten', basis }).refusal).toBeDefined();
    expect(readOr(nudge)).toBe('Again?\n');
  });

  test('publishes the nudge when its counter cannot be written', () => {
    expect(readOr(stored((paths) => writeWithFolders(paths.attempts, '')).nudge)).toBe('A?\n');
  });

  test.each([
    ['all is published', () => {}],
    ['the counter cannot be written', (paths) => writeWithFolders(paths.attempts, '')],
    ['the nudge cannot be written', (paths) => mkdirSync(`${paths.nudges}/s`, { recursive: true })],
  ])('rewrites nothing on a second look when %s, since each write would cause another look', (_name, prepare) => {
    const { record, nudge, review } = stored(prepare);
    const identities = () => [record, `${nudge}.name`].map((file) => statSync(file).ino);
    const before = identities();
    expect(pending(review())).toEqual(['A?@5000']);
    expect(identities()).toEqual(before);
  });

  test('keeps its files from other users', () => {
    const { paths, record, nudge } = stored();
    expect([paths.state, record, nudge].map((file) => statSync(file).mode & 0o077)).toEqual([0, 0, 0]);
  });

  test('bounds the log, and keeps its newest entries', () => {
    const { paths } = scratchHome();
    for (let count = 1; count <= 300; count++) writeLog(paths, { event: `${count}`, outcome: 'x'.repeat(10_000) });
    expect(statSync(paths.logFile).size + statSync(`${paths.logFile}.1`).size).toBeLessThan(1_100_000);
    expect(readLog(paths).at(-1).event).toBe('300');
  });
});
