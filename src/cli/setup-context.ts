import type { SetupContext } from '../install/types.ts';
import { distFolder } from '../system/package.ts';
import type { Paths } from '../system/paths.ts';

/** What setup installs: this copy of the package, on the Node that runs it. */
export function contextFor(paths: Paths): SetupContext {
  return { paths, env: process.env, node: process.execPath, dist: distFolder };
}
