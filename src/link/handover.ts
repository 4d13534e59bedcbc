// A file for each sending that a host has let out of its hands, so that a later daemon can tell what became of it.
// The hook shares this.
import { readJson, replaceFile } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

export type Handover =
  /** To the process that holds this wait. */
  | { to: 'hold'; about: string }
  /** To the session's own input. `words` is the `wordsPrint` of what went in. */
  | { to: 'input'; words: string; at: number }
  /** The process that held the wait has passed the answer on. */
  | { to: 'session' };

export function noteHandover(paths: Paths, sending: string, handover: Handover): void {
  try {
    replaceFile(`${paths.handovers}/${sending}`, JSON.stringify(handover));
  } catch {
    // An answer goes through even where the disk is full.
  }
}

export const readHandover = (paths: Paths, sending: string) =>
  readJson(`${paths.handovers}/${sending}`) as Handover | undefined;
