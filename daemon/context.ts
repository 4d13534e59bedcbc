import type { Config } from '../src/config/types.ts';
import type { Paths } from '../src/system/paths.ts';

/** What the files beside config.json say. */
export interface Silences {
  paused: boolean;
  muted: boolean;
  /** When the snooze of every session ends, or ended. */
  snoozedUntil: number;
}

/** What the host, the desk and the outlets share. */
export interface Context {
  paths: Paths;
  /** The last good settings. These two are replaced when their files change. */
  config: Config;
  silences: Silences;
  log(event: string, outcome: string, about?: { session?: string; text?: string }): void;
  /** Runs `work` and logs its failure, so that a fault in one part stops no other. */
  attempt(what: string, work: () => unknown, session?: string): void;
}
