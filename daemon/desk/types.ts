// What goes into `plan`, and what comes out.
import type { Config } from '../../src/config/types.ts';
import type { ReminderEvent } from '../../src/core/events.ts';
import type { SessionView, WaitView } from '../../src/core/view.ts';
import type { HostCommand } from '../../src/link/host.ts';
import type { Silences } from '../context.ts';
import type { Circumstances } from './attention.ts';
import type { Surface } from './outlet.ts';

/** What has to be found out about a session's place: where the person is, that and what forbids speech, or whether the popover suits. */
export type Look = 'presence' | 'speech' | 'popover';

/** What has happened since the last plan. */
export type Report =
  | { type: 'presence' | 'speech'; session: string; circumstances: Circumstances }
  | { type: 'popover'; session: string; suits: boolean }
  | { type: 'declined'; session: string; surface: Surface }
  | { type: 'reminded'; session: string; news: string; title: string };

export interface DueReminder {
  session: string;
  wait: WaitView;
  /** What counts it. */
  event: ReminderEvent & { type: 'reminded' };
  afterMs: number;
  isAway: boolean;
}

export interface Situation {
  sessions: SessionView[];
  reports: Report[];
  config: Pick<Config, 'schedule' | 'alerts' | 'tray'>;
  silences: Silences;
  /** The announcement that is being made, and whether the voice was muted when it began. */
  line?: { reminders: DueReminder[]; wasMuted: boolean };
  /** Whether a command about this wait is on its way. The plan leaves such a wait alone. */
  isBusy(session: string, wait: string): boolean;
  now: number;
}

/** What the loop is to do. */
export type Order =
  | { do: 'look'; for: Look; session: string }
  /** `note` is logged once the host has obeyed. */
  | { do: 'send'; session: string; command: HostCommand; busy?: string; note?: string }
  | { do: 'log'; session: string; event: 'alert' | 'review'; outcome: string }
  | { do: 'announce'; reminders: DueReminder[] }
  /** With `isOwed`, the line's reminders are not used up. */
  | { do: 'cut-off'; isOwed: boolean }
  | { do: 'wake'; at: number };
