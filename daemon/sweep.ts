import { existsSync } from 'node:fs';
import { schedule } from 'node-cron';
import { listPublicIds } from '../src/store/public-files.ts';
import { listSpareIds } from '../src/store/spare.ts';
import { removeOrphans } from '../src/store/store.ts';
import { listFolder, removeFile, writerOf } from '../src/system/files.ts';
import type { Paths } from '../src/system/paths.ts';
import { pidExists } from '../src/system/process.ts';

const SWEEP_MS = 15_000;

/** Calls `sweep` every 15 seconds, whatever the wall clock does. */
export function scheduleSweeps(sweep: () => void): void {
  let sweptAt = performance.now();
  const tick = () => {
    sweptAt = performance.now();
    sweep();
  };
  // Without a listener, node-cron prints a warning for each tick that a sleep skipped.
  schedule('*/15 * * * * *', tick, { noOverlap: true, timezone: 'Etc/UTC' }).on('execution:missed', () => {});
  // node-cron does not tick at all after the clock is set back.
  setInterval(() => performance.now() - sweptAt > SWEEP_MS - 100 && tick(), SWEEP_MS);
}

/** Removes what belongs to no nudge: a lone name, counter or timestamp, and what killed writers left half done. */
export function removeLitter(paths: Paths): void {
  for (const id of new Set([...listPublicIds(paths), ...listSpareIds(paths)])) {
    if (!existsSync(`${paths.nudges}/${id}`)) removeOrphans(paths, id);
  }
  for (const folder of [paths.state, paths.sessions, paths.nudges, paths.attempts]) {
    for (const name of listFolder(folder)) {
      const writer = writerOf(name);
      if (writer && !pidExists(writer)) removeFile(`${folder}/${name}`);
    }
  }
}
