// An upgrade in place: this build finds the first release's files, and setup is not run again.
import { expect, test } from 'vitest';
import { shiftTimes } from '../../../src/core/clock.ts';
import { HOUR, MINUTE } from '../../../src/core/duration.ts';
import { identify } from '../../../src/system/process.ts';
import { pretendSession } from '../../rig/events.ts';
import { writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { layOut, VERSION_1 } from '../../store/version-1.ts';
import { drain, heard } from '../daemon/listen.ts';

test('keeps waits, counts, snoozes and names, and an answer still ends a wait', async () => {
  const home = scratchHome();
  home.configure();
  function running(id, change) {
    const session = pretendSession(home, { id });
    const byMs = Date.now() - 11 * MINUTE - VERSION_1[id].savedAt;
    const record = shiftTimes(VERSION_1[id], byMs);
    const wait = { ...record.waits[0], ...change };
    const shown = { ...record.shown, given: wait.given, sinceSeconds: Math.floor(wait.since / 1000) };
    const origin = { ...record.origin, process: identify(session.pid) };
    layOut(home.paths, { ...record, origin, waits: [wait], shown, banner: undefined });
    return session;
  }
  const asking = running('question-settled', { given: 1, passed: 1 });
  const snoozed = running('reminders-running');

  await home.nudge(['daemon', 'start']);
  await drain(home);
  expect(heard(home, 'commit this?')).toEqual([expect.stringMatching(/^1\d-minute reminder.* the shop session/)]);
  const { waiting } = JSON.parse((await home.nudge(['status', '--json'])).stdout);
  const byId = Object.fromEntries(waiting.map((each) => [each.session, each]));
  expect(byId).toMatchObject({ [asking.id]: { reminders: 2 }, [snoozed.id]: { name: 'Till', reminders: 1 } });
  expect(Date.parse(byId[snoozed.id].snoozedUntil) - Date.now()).toBeGreaterThan(HOUR / 2);

  await asking.prompt('Yes');
  expect([asking.nudge(), snoozed.nudge()]).toEqual([undefined, 'Want me to commit this?']);
});

test('`nudge status` tells of a record that a later version wrote', async () => {
  const home = scratchHome();
  writeWithFolders(`${home.paths.records}/later.json`, '{"version":3}');
  expect((await home.nudge(['status'])).stdout).toContain('A later version of voice-nudge has recorded 1 session');
});
