import type { MatchOptions } from '../../matcher/index.ts';
import type { SpeechSettings } from '../desktop/types.ts';

export interface Config {
  name?: string;
  /** Milliseconds since the wait began, rising. */
  schedule: number[];
  speech: SpeechSettings;
  matcher: MatchOptions;
  notes: { reminder: boolean };
  enabled?: boolean;
  alerts: {
    /** The notification or banner at the moment that a wait begins. */
    immediate: boolean;
    /** Off, a dialog gets its alert in the session that the person is looking at too. */
    skipWhenLooking: boolean;
    finished: boolean;
    /** Over SSH, the terminal's own notification. */
    terminal: boolean;
    banner?: string;
    sound?: string;
    icon?: string;
    /** Milliseconds. 0 keeps an alert up. */
    timeout?: number;
  };
  /** Milliseconds without input, after which the person counts as away. */
  presence: { idleAfter: number };
  /** `hours` are minutes after local midnight. A span may cross it. */
  quiet: { hours: { from: number; to: number }[]; calls: boolean; doNotDisturb: boolean };
  push: PushSettings;
  /** `expireAfter` is in milliseconds. */
  answers: { approve?: boolean; reply?: boolean; expireAfter: number };
  /** `keys`: Enter and Esc answer from any application. */
  tray: { enabled: boolean; keys: boolean };
  debug: { enabled?: boolean; log?: string };
  /** `repository` is "owner/name". */
  update: { repository?: string; api: string; token?: string };
}

export interface PushSettings {
  /** `url` is the topic's. */
  ntfy: { url?: string; token?: string; priority?: number };
  webhook: { url?: string; headers?: Record<string, string> };
  /** Send the question's text, and not only who waits. Unset, it goes everywhere but to an open ntfy topic. */
  includeText?: boolean;
}

/** The keys from which a session's settings are worked out. */
export type Switches = Pick<Config, 'enabled' | 'alerts' | 'debug'> & {
  answers: Pick<Config['answers'], 'approve' | 'reply'>;
};

/** The settings that squawk's variables can also give, as they apply to one session. */
export interface SessionSettings {
  enabled: boolean;
  banner?: string;
  sound?: string;
  icon?: string;
  timeoutMs?: number;
  approve: boolean;
  reply: boolean;
  /** A file that gets a copy of the session's decisions. */
  debugLog?: string;
}

/** Every key of config.json, in its documented spelling, with the value that it has when left out. */
export const DEFAULT_DOCUMENT = {
  $schema: undefined,
  name: undefined,
  schedule: ['5m', '10m', '15m'],
  speech: { voice: undefined, command: undefined },
  matcher: { rules: 'default', done: [], waiting: [] },
  notes: { reminder: true },
  // What squawk's variables can also give has no default here, so that they get their turn.
  enabled: undefined,
  alerts: {
    immediate: true,
    skipWhenLooking: true,
    finished: false,
    terminal: true,
    banner: undefined,
    sound: undefined,
    icon: undefined,
    timeout: undefined,
  },
  presence: { idleAfter: '2m' },
  quiet: { hours: [], calls: true, doNotDisturb: true },
  push: {
    ntfy: { url: undefined, token: undefined, priority: undefined },
    webhook: { url: undefined, headers: undefined },
    includeText: undefined,
  },
  answers: { approve: undefined, reply: undefined, expireAfter: '55m' },
  tray: { enabled: true, keys: false },
  debug: { enabled: undefined, log: undefined },
  update: { repository: undefined, api: 'https://api.github.com', token: undefined },
};
