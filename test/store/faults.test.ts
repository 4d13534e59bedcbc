import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { handle } from '../../hooks/handle.ts';
import { claude } from '../../src/agents/claude/index.ts';
import { HOUR, MINUTE } from '../../src/core/duration.ts';
import { catchUp } from '../../src/store/catch-up.ts';
import { readSession, removeOrphans } from '../../src/store/store.ts';
import { temporaryOf } from '../../src/system/files.ts';
import { closed, deliver, dialog, end, pending, prompt, stop, take, timed } from '../core/steps.ts';
import { readOr, writeWithFolders } from '../rig/home.ts';
import { scratchHome } from '../rig/scratch.ts';
import { LOOK, store, storeDuring } from './rig.ts';

/** A question, and a subagent's dialog behind it. */
function twoWaits() {
  const { paths, env } = scratchHome();
  const update = (...steps) => store(paths, steps);
  update(...timed([stop('A?'), dialog('push', { subagent: 'a' })]));
  return {
    paths,
    env,
    update,
    record: `${paths.records}/s.json`,
    nudge: `${paths.nudges}/s`,
    waits: () => pending(readSession(paths, 's')),
  };
}
const answerDialog = { ...closed('push'), at: 3 };
const answerQuestion = { ...prompt(), at: 4 };
const answerBoth = { ...end, at: 5 };

describe('a writer that freezes and loses its lock', () => {
  test("before it has written keeps the next writer's change, and its own", () => {
    const { paths, update, waits } = twoWaits();
    storeDuring(paths, answerQuestion, () => update(answerDialog));
    expect(waits()).toEqual([]);
  });

  test('to a deleted folder still stores its change', () => {
    const { paths, waits } = twoWaits();
    storeDuring(paths, { type: 'renamed', name: 'shop' }, () => rmSync(paths.state, { recursive: true }));
    expect([readSession(paths, 's').name.label, waits()]).toEqual(['shop', ['A?@0']]);
  });

  test('just before its rename is left nothing to rename', () => {
    const { paths, record, update } = twoWaits();
    symlinkSync(`${process.ppid}-frozen`, `${paths.locks}/session-s`);
    writeFileSync(temporaryOf(record, process.ppid), readFileSync(record));
    update(answerDialog);
    expect(readdirSync(paths.records)).toEqual(['s.json']);
  });
});

describe('a lost record', () => {
  test.each([
    ['deleted', ({ paths }) => rmSync(paths.state, { recursive: true })],
    ['cut short', ({ record }) => writeFileSync(record, '{"version":2,"wai')],
    ['of the wrong shape', ({ record }) => writeFileSync(record, '{"version":2,"session":7}')],
  ])('that was %s leaves the nudge as plain text, which an answer ends', (_name, lose) => {
    const lost = twoWaits();
    lose(lost);
    expect(pending(lost.update(LOOK))).toEqual(['A?@0']);
    expect(pending(lost.update({ ...prompt(), at: Date.now() + 1 }))).toEqual([]);
    expect(readdirSync(lost.paths.attempts)).toEqual([]);
  });

  test('does not bring back a nudge that was deleted with it', () => {
    const { paths, record, nudge, waits } = twoWaits();
    for (const file of [record, nudge]) rmSync(file);
    expect(waits()).toEqual([]);
    removeOrphans(paths, 's');
    expect(readdirSync(paths.attempts)).toEqual([]);
  });
});

describe.skipIf(!existsSync('/dev/full'))('on a full disk', () => {
  const failNextWrite = (file) => symlinkSync('/dev/full', temporaryOf(file, process.pid));

  test('an answer ends a wait that is not the one on show', () => {
    const { record, update, waits } = twoWaits();
    failNextWrite(record);
    update(answerDialog);
    expect(waits()).not.toContain('push@2');
  });

  test.each([false, true])('an answer needs no room for a lock, with publishing %s', (publishing) => {
    const { paths, record, update, waits } = twoWaits();
    writeFileSync(record, JSON.stringify({ ...JSON.parse(readFileSync(record, 'utf8')), publishing }));
    rmSync(paths.locks, { recursive: true });
    writeFileSync(paths.locks, '');
    expect(() => update(answerBoth)).toThrow();
    expect(waits()).toEqual([]);
  });

  test('a change that ends no wait fails and silences nothing', () => {
    const { record, nudge, update } = twoWaits();
    failNextWrite(record);
    expect(() => update({ type: 'renamed', name: 'shop' })).toThrow(/ENOSPC/);
    expect(readOr(nudge)).toBe('A?\n');
  });
});

describe('after the clock is set back', () => {
  test('a wait keeps its age, and slow and late hooks keep their order', () => {
    const saved = { session: deliver([{ ...stop('A?'), at: 6 * HOUR }]), savedAt: 6 * HOUR, savedTick: 500 };
    const now = 5 * HOUR + 4 * MINUTE;
    const session = catchUp(saved, {}, { savedAt: now, savedTick: 500 + 4 * MINUTE });
    expect(pending(session)).toEqual([`A?@${5 * HOUR}`]);
    expect(pending(take(session, { ...prompt(), at: now - 5000 }))).toEqual([]);
    expect(pending(take(session, { ...stop('Done.'), at: 5 * HOUR - 100 }))).toEqual([`A?@${5 * HOUR}`]);
  });

  /** A session whose wall clock can be set, while the monotonic one runs on. */
  function withClock() {
    const { paths, env } = scratchHome();
    vi.useFakeTimers({ toFake: ['Date', 'hrtime'] });
    onTestFinished(() => vi.useRealTimers());
    const send = (payload, startedAt = Date.now()) => {
      const observation = claude.observe({ session_id: 's', ...payload }, env, paths);
      handle(observation, { agent: claude, env, paths, startedAt });
    };
    return { paths, send, nudge: `${paths.nudges}/s`, setBack: () => vi.setSystemTime(Date.now() - HOUR) };
  }
  const GO = { hook_event_name: 'UserPromptSubmit', prompt: 'Go' };
  const ending = (text) => ({ hook_event_name: 'Stop', last_assistant_message: text });

  test('a hook that started before the step does not make the next ones late', () => {
    const { send, nudge } = withClock();
    send(GO, Date.now() + HOUR);
    vi.advanceTimersByTime(10);
    send(ending('Should I commit this?'));
    expect(readOr(nudge)).toBe('Should I commit this?\n');
  });

  test.each([
    ['before', 100, null],
    ['after', 500, 'Which database?\n'],
  ])('a note that was written before the step, and %s the turn ended, keeps that order', (_order, agoMs, left) => {
    const { send, nudge, setBack } = withClock();
    send(GO);
    vi.advanceTimersByTime(MINUTE);
    writeWithFolders(nudge, 'Which database?\n');
    utimesSync(nudge, Date.now() / 1000, Date.now() / 1000);
    vi.advanceTimersByTime(300);
    setBack();
    send(ending('All done.'), Date.now() - agoMs);
    expect(readOr(nudge, null)).toBe(left);
  });

  test('a hook is not late when the step comes just after it has read the record', () => {
    const { paths, send, setBack } = withClock();
    send(GO);
    vi.advanceTimersByTime(MINUTE);
    const tick = process.hrtime.bigint();
    vi.spyOn(process.hrtime, 'bigint').mockImplementationOnce(() => {
      setBack();
      return tick;
    });
    send(ending('Should I commit this?'));
    expect(pending(readSession(paths, 's'))).toEqual([`Should I commit this?@${Date.now()}`]);
  });
});
