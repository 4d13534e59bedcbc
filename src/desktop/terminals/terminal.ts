import type { Place } from '../../core/place.ts';
import type { Env } from '../../system/paths.ts';
import type { Seat } from './seat.ts';

/** Short, because an alert waits for the answer, and a permission prompt gives none. */
export const ASK_MS = 1500;
export const SELECT_MS = 5000;

export interface Tab {
  /** It is the selected split of the selected tab of its window. Undefined when that cannot be told. */
  selected: boolean | undefined;
  /** Rejects when it could not. */
  select(): Promise<unknown>;
  /** Selecting it does not bring its window to the front. */
  leavesWindow?: true;
}

export interface Terminal {
  /** Matches the program of a seat's emulator. */
  program: RegExp;
  /** Undefined when the seat's tab cannot be told from another. Launches no application. */
  findTab(seat: Seat, env: Env, place: Place): Promise<Tab | undefined>;
}
