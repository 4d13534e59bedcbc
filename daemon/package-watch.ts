// Following the package on disk, which can be upgraded or removed while no hook runs.
import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { MINUTE } from '../src/core/duration.ts';
import { readBuild } from '../src/link/build.ts';

/** npm takes the package's folder away for a moment when it upgrades. */
const REMOVED_AFTER_MS = 10_000;
/** A folder with no build in it is being installed or built, which can include a long download. */
const ABANDONED_AFTER_MS = 10 * MINUTE;

/** Returns a check for each sweep: true once the package has been away for longer than an upgrade takes. */
export function watchPackage(dist: string): (now: number) => boolean {
  let missingSince: number | undefined;
  let removedSince: number | undefined;
  return (now) => {
    missingSince = readBuild(dist) ? undefined : (missingSince ?? now);
    removedSince = existsSync(dirname(dist)) ? undefined : (removedSince ?? now);
    return now - (removedSince ?? now) >= REMOVED_AFTER_MS || now - (missingSince ?? now) >= ABANDONED_AFTER_MS;
  };
}
