import { join } from 'node:path';
import { homeOf } from '../../system/paths.ts';
import type { Archive } from '../kit.ts';

export const codexArchive: Archive = {
  folder: (env) => env.CODEX_HOME || join(homeOf(env), '.codex'),
  patterns: (start) => [`{sessions,archived_sessions}/**/rollout-*-${start}*.jsonl`],
  // After a rewind, the thread's id is followed by one for the new file.
  idOf: (name) => name.replace(/^rollout-\d{4}-\d\d-\d\d(?:T\d\d-\d\d-\d\d)?-|_[\da-f-]{36}$/g, ''),
};
