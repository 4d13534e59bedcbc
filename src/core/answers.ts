// What a person is asked and what they answer, in no client's own terms.

/** A tool call, whole. Nothing in it is cut short. */
export type Detail =
  | { type: 'command'; command: string }
  /** A whole file that is written has no `before`. With `everywhere`, each occurrence is replaced. */
  | { type: 'edit'; file: string; changes: { before?: string; after: string; everywhere?: boolean }[] }
  | { type: 'patch'; files: string[]; patch: string }
  | { type: 'input'; input: unknown };

/** One way to stop being asked: exactly these rules go into that file. */
export interface Rules {
  /** The words on its button, which say how much it allows. No two of a request are the same. */
  label: string;
  rules: string[];
  file: string;
  /** The file is the person's own, for every project. */
  isPersonal?: boolean;
  /** The lines of always-allowed.txt without which a pattern would go on asking. */
  promotions?: string[];
}

export interface Question {
  text: string;
  header?: string;
  options: { label: string; description?: string }[];
  multiple: boolean;
}

export interface PermissionRequest {
  kind: 'permission';
  tool: string;
  detail: Detail;
  /** The session's project, and the folder in which the call would run. Each is a full path. */
  project?: string;
  folder?: string;
  /** The words on the button that allows it for the session. Absent where that is not offered. */
  forSession?: string;
  /** The agent's own account of the call, which proves nothing. */
  description?: string;
  /** What the person must know besides, such as "Runs outside the sandbox". */
  warnings: string[];
  /** The rule of patterns.txt that has the person asked. */
  pattern?: string;
  /** The narrowest first. Empty where "Always allow" would have no effect. */
  always: Rules[];
}

/** What a waiting process asks. */
export type Request =
  | PermissionRequest
  | { kind: 'choice'; questions: Question[] }
  /** `plan` is markdown, and the client goes by what `file` holds. With `changed`, an earlier card had another text. */
  | { kind: 'plan'; plan: string; file?: string; changed?: boolean; modes: { id: string; label: string }[] }
  /** From `nudge ask`. */
  | { kind: 'ask'; question: string }
  /** The markdown that a turn ended on. With `finished`, it asks nothing. */
  | { kind: 'message'; text: string; finished: boolean };

export type Answer =
  | { type: 'allow'; scope: 'once' | 'session' }
  /** `index` is into the request's `always`. */
  | { type: 'always'; index: number }
  /** For a plan, `reason` is the feedback. */
  | { type: 'deny'; reason?: string }
  /** For each question, in order, the labels chosen or the person's own words. */
  | { type: 'choices'; choices: string[][] }
  /** The daemon adds `plan`, the text that was on the card. */
  | { type: 'approve-plan'; mode: string; plan?: string }
  | { type: 'text'; text: string }
  /** No decision: the prompt goes back to the terminal. It cancels a `nudge ask`. */
  | { type: 'dismiss' };

/** What "Allow for this session" remembers. Both are only compared. */
export interface Allowance {
  /** The call, its folder, and the subagent that makes it. */
  call: string;
  /** The agent's process, its spell in one permission mode, and its rules. A change ends all of a session's allowances. */
  terms: string;
}

/** A process that waits on the daemon's socket for the person. */
export interface Hold {
  session: string;
  /** The id of the wait, or of the finished turn, that it is for. */
  news: string;
  request: Request;
  /** While it waits, the client's own dialog is hidden or the session takes no input. */
  blocks: boolean;
  /** Absent where the call cannot be allowed for the session. */
  allowance?: Allowance;
  expireAfterMs?: number;
  /** When it began, for one that an earlier daemon held. Unix milliseconds. */
  since?: number;
  /** The hook has something to print that cannot wait, so it is held only for a panel that is already open. */
  ifPanelOpen?: boolean;
}

export type HoldResult =
  { answer: Answer } | { answer?: undefined; ended: 'expired' | 'paused' | 'declined' | 'withdrawn' | 'unreachable' };

/** A larger request stays in the terminal. */
export const MAX_REQUEST_LENGTH = 1024 * 1024;

/** The longest text that a person can send. */
export const MAX_ANSWER_LENGTH = 20_000;
