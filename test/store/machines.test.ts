// The store as two machines use it. test/e2e/daemon/machines.test.ts has real pid namespaces.
import { existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createContext } from '../../daemon/create-context.ts';
import { createTidier } from '../../daemon/host/folders.ts';
import { beat, watchNeighbours } from '../../daemon/host/neighbours.ts';
import { HOUR, MINUTE } from '../../src/core/duration.ts';
import { apply, readSession } from '../../src/store/store.ts';
import { temporaryOf } from '../../src/system/files.ts';
import { firstMachineFile } from '../../src/system/machine-folder.ts';
import { findPaths, pathsFor } from '../../src/system/paths.ts';
import { hasExited } from '../../src/system/process.ts';
import { stop } from '../core/steps.ts';
import { readOr, writeWithFolders } from '../rig/home.ts';
import { scratchHome } from '../rig/scratch.ts';
import { LOOK, store } from './rig.ts';

const NO_SUCH_PID = 2 ** 30;
const asking = (text) => ({ ...stop(text), at: Date.now(), origin: { agent: 'claude', env: {} } });
const texts = (paths, id = 's') =>
  readSession(paths, id).waits.flatMap(({ text, reminders }) => (reminders.state === 'running' ? text : []));

function machines() {
  const { paths } = scratchHome();
  const on = (machine) => pathsFor(paths.home, paths, { machine, local: `${paths.state}/machines/${machine}` });
  const [host, container] = [on('host-a'), on('container-b')];
  /** Two sweeps of `by`, that long after now. */
  const sweepAfter = (by, ms) => {
    const clearUp = watchNeighbours(by);
    for (const tick of [0, MINUTE]) clearUp(Date.now() + ms, tick);
  };
  return { host, container, sweepAfter, nudge: `${paths.nudges}/s` };
}

test('a conversation that is open on both machines has a wait on each, and the files of the first', () => {
  const { host, container, nudge } = machines();
  store(host, [asking('A?')]);
  store(container, [asking('B?')]);
  expect([texts(host), texts(container), readOr(nudge)]).toEqual([['A?'], ['B?'], 'A?\n']);
  apply(host, 's', { type: 'forgotten' });
  store(container, [LOOK]);
  apply(host, 's', { type: 'forgotten' });
  expect([texts(host), readOr(nudge)]).toEqual([[], 'B?\n']);
});

test("a note that is written for an idle session is its own machine's", () => {
  const { host, container, nudge } = machines();
  store(container, [{ type: 'session-started', at: Date.now(), origin: { agent: 'claude', env: {} } }]);
  writeWithFolders(nudge, 'Which port?\n');
  for (const paths of [host, container]) store(paths, [LOOK]);
  expect([texts(host), texts(container)]).toEqual([[], ['Which port?']]);
});

test("a container leaves a script's nudge to a host that is speaking", () => {
  const { host, container, nudge } = machines();
  beat(host);
  writeWithFolders(nudge, 'Disk?\n');
  for (const paths of [container, host]) store(paths, [LOOK]);
  expect([texts(host), texts(container)]).toEqual([['Disk?'], []]);
});

describe('a machine that has fallen silent', () => {
  test("hands over a script's nudge with its count, and does not take it back", () => {
    const { host, container, sweepAfter, nudge } = machines();
    writeWithFolders(nudge, 'Disk?\n');
    writeWithFolders(`${host.attempts}/s`, '2\n');
    store(container, [LOOK]);
    sweepAfter(host, 2 * MINUTE);
    expect(store(host, [LOOK]).waits).toMatchObject([{ text: 'Disk?', reminders: { given: 2 } }]);
    store(container, [LOOK]);
    expect([texts(container), readOr(nudge)]).toEqual([[], 'Disk?\n']);
  });

  test("loses its sessions' public files after ten minutes, and publishes them again if it returns", () => {
    const { host, container, sweepAfter, nudge } = machines();
    store(container, [asking('B?')]);
    sweepAfter(host, 9 * MINUTE);
    expect(readOr(nudge)).toBe('B?\n');
    sweepAfter(host, 11 * MINUTE);
    expect([host.nudges, host.attempts, host.claims].flatMap((folder) => readdirSync(folder))).toEqual([]);
    store(container, [LOOK]);
    expect(readOr(nudge)).toBe('B?\n');
  });

  test('keeps everything at the first sweep after a sleep', () => {
    const { host, container, nudge } = machines();
    store(container, [asking('B?')]);
    watchNeighbours(host)(Date.now() + 48 * HOUR, 0);
    expect([readOr(nudge), texts(container)]).toEqual(['B?\n', ['B?']]);
  });

  test('loses its state after a day if it is a container, and keeps it if it is a host', () => {
    const { host, container, sweepAfter } = machines();
    for (const paths of [host, container]) store(paths, [asking('A?')], paths.machine);
    beat(container);
    sweepAfter(container, 25 * HOUR);
    sweepAfter(host, 25 * HOUR);
    expect([host.records, container.local, container.heartbeat].map(existsSync)).toEqual([true, false, false]);
  });

  test('gives up the state folder itself to the next that comes', () => {
    const { env, paths } = scratchHome();
    mkdirSync(paths.state, { recursive: true });
    symlinkSync('container-b', firstMachineFile(paths.state));
    const later = findPaths(env);
    expect(later.records).not.toBe(paths.records);
    const clearUp = watchNeighbours(later);
    for (const tick of [0, MINUTE]) clearUp(Date.now() + 25 * HOUR, tick);
    expect(findPaths(env).records).toBe(paths.records);
  });
});

test("another machine's pid is never judged, so its temporary files and half-published nudge stay", () => {
  const { host, container, nudge } = machines();
  store(container, [{ type: 'session-started', at: Date.now(), origin: { agent: 'claude', env: {} } }]);
  const [ours, theirs] = [temporaryOf(nudge, NO_SUCH_PID), temporaryOf(nudge, NO_SUCH_PID, container.machine)];
  mkdirSync(host.nudges);
  for (const file of [ours, theirs, `${nudge}.name`]) writeFileSync(file, 'shop\n');
  createTidier(createContext(host, () => undefined))();
  expect([ours, theirs, `${nudge}.name`].map(existsSync)).toEqual([false, true, true]);
  expect(hasExited({ pid: NO_SUCH_PID, machine: container.machine })).toBe(false);
});
