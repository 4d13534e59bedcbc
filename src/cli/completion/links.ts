import { loadConfig } from '../../config/load.ts';
import { findPaths } from '../../system/paths.ts';
import type { Completion } from './shells.ts';

export const linkCandidates = (): Completion[] =>
  Object.keys(loadConfig(findPaths(process.env)).config.links).map((value) => ({ value }));
