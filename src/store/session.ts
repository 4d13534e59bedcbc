import { forOthers } from '../../matcher/private.ts';
import type { Place } from '../core/place.ts';
import { isObject } from '../system/json.ts';
import type { ProcessId } from '../system/process.ts';

const RECORD_VERSION = 1;

export type DialogKind = 'permission' | 'choice' | 'plan' | 'form' | 'ask';
export type WaitKind = DialogKind | 'question' | 'failure';

/** One thing that a session needs from its person. Times are Unix milliseconds. */
export interface Wait {
  id: string;
  kind: WaitKind;
  /** What is spoken. */
  text: string;
  /** The start of the hook that last wrote it. Only a later event may end it. */
  at: number;
  /** The schedule counts from here. */
  since: number;
  /** Reminders given. */
  given: number;
  /** Thresholds of the schedule that are behind it. More than `given` when some were missed. */
  passed: number;
  /** How much later than `since` the schedule runs, after reminders that the person's attention made needless. */
  slipMs?: number;
  /** A reminder fell due while the person was looking at the session. */
  inSight?: boolean;
  /** When a call, Do Not Disturb or quiet hours last held its reminder back. */
  postponedAt?: number;
  /** It earns no more reminders. It stays on record, so that asking it again earns none either. */
  retired?: 'spent' | 'silenced';
  /** A question that the end of a turn has yet to confirm. */
  staged?: boolean;
  /** `text` is a note. */
  noted?: boolean;
  /** The question in the agent's own message, by which it is known when asked again. */
  asked?: string;
  /** The subagent whose dialog this is. */
  subagent?: string;
  /** Identifies a dialog's tool call. */
  call?: string;
  /** The pid of a process of ours that waits for the answer, while the client shows no dialog of its own. */
  holder?: number;
  /** When that process let go, and the client's dialog appeared. */
  shownAt?: number;
  turnId?: string;
  /** A question that the agent put with a tool, and that stands however its turn ends. */
  posed?: boolean;
  /** A hook will tell when this dialog is answered. */
  endIsTold?: boolean;
  /** The client's id for a call that it may refuse without a word. Nobody is told until it has had time to. */
  unconfirmed?: string;
  /** The subagent's own transcript. */
  transcript?: string;
}

export interface Turn {
  by: 'person' | 'machine';
  id?: string;
  at: number;
  byCron?: boolean;
  ended?: boolean;
}

/** What the four public files say. */
export interface PublicView {
  text: string;
  name: string;
  given: number;
  sinceSeconds: number;
}

/** What the agent's client tells us of a session, with each event. */
export interface Origin {
  agent: string;
  project?: string;
  transcript?: string;
  /** The client's own configuration folder. */
  profile?: string;
  process?: ProcessId;
  /** Its hooks run in a process that serves other sessions too, so its own process, pane and terminal are unknown. */
  shared?: boolean;
  /** That process. Its end is the session's, but its life proves nothing. */
  server?: ProcessId;
  /** The client's executable. */
  program?: string;
  /** A reply can go in as a real prompt. */
  hasInput?: boolean;
  env: Place['env'];
}

/** The stored record of one session. */
export interface Session {
  version: typeof RECORD_VERSION;
  id: string;
  savedAt: number;
  /** The monotonic clock at `savedAt`, in milliseconds. */
  savedTick?: number;
  /** Absent for a nudge that a script wrote for no session of ours. */
  origin?: Origin;
  title?: { text: string; byUser: boolean };
  /** A name that someone wrote into the `.name` file. */
  label?: string;
  promptWindow?: string;
  snoozedUntil?: number;
  /** The last turn ended with nothing asked. Kept only where the person wants to hear of that. */
  finished?: { at: number; preview: string };
  /** The end of the message that the turn ended on `at`, for the panel. */
  message?: { at: number; text: string };
  /** A reply that could not be delivered. With `queuedAt`, the client has it and will still deliver it. */
  unsent?: { text: string; reason: string; queuedAt?: number };
  /** The last prompt by a person. */
  promptedAt?: number;
  /** The last reply that was sent from outside the terminal. */
  repliedAt?: number;
  /** Replies through a held hook, since the last prompt or tool call. */
  hookReplies?: number;
  /** Our banner may be up in its tmux pane. */
  banner?: boolean;
  turn?: Turn;
  /** The permission mode, and when this run of the agent was first seen in it. Allowances last for one such spell. */
  mode?: { name: string; since: number };
  /** Oldest first. */
  waits: Wait[];
  /** Questions that a later one replaced with no word from the person. They keep their clock and count. */
  replaced: Wait[];
  /** Fingerprints of the prompts that the session's crons send. */
  crons: string[];
  /** The newest event that decided on the question. */
  decidedAt: number;
  /** The newest end of a turn. */
  stoppedAt: number;
  /** Tool calls and dialogs that ended lately, for a dialog whose own hook finishes after that. */
  endedCalls: { call: string; at: number }[];
  startedAt?: number;
  endedAt?: number;
  /** What we last wrote to the public files. Any difference is someone else's doing. */
  shown?: PublicView;
  /** The public files are part-way to `shown`, so for now they prove nothing but a new text. */
  publishing?: boolean;
  /** While publishing, the earlier texts that the nudge file may still hold. */
  leftover?: string[];
}

export function newSession(id: string): Session {
  const empty = { waits: [], replaced: [], crons: [], endedCalls: [] };
  return { version: RECORD_VERSION, id, savedAt: 0, decidedAt: 0, stoppedAt: 0, ...empty };
}

export function newWait(kind: WaitKind, text: string, at: number, rest: Partial<Wait> = {}): Wait {
  return {
    id: `${kind}-${Math.round(at * 1000).toString(36)}`,
    kind,
    text,
    at,
    since: at,
    given: 0,
    passed: 0,
    ...rest,
  };
}

/** An id becomes a file name, beside `<id>.name` and `<id>.ts` and an editor's backups. */
export function isSessionId(id: unknown): id is string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is refused
  const refused = /^$|^[.#]|[/\0-\x1f\x7f]|(\.name|\.ts|\.tmp|~)$/;
  return typeof id === 'string' && Buffer.byteLength(id) <= 128 && !refused.test(id);
}

/** Undefined for a damaged record. The public files then stand in for it. */
export function parseSession(id: string, value: unknown): Session | undefined {
  if (!isObject(value) || value.version !== RECORD_VERSION) return undefined;
  const session: Session = { ...newSession(id), ...value, id };
  const { waits, replaced, crons, endedCalls, origin, title, label, turn, finished, message, shown } = session;
  const whole =
    [waits, replaced].every((list) => Array.isArray(list) && list.every(isWait)) &&
    [crons, session.leftover ?? []].every(Array.isArray) &&
    Array.isArray(endedCalls) &&
    endedCalls.every(isObject) &&
    [session.savedAt, session.decidedAt, session.stoppedAt].every(Number.isFinite) &&
    [title, turn, finished, message, shown].every((part) => part === undefined || isObject(part)) &&
    [title ? title.text : '', label ?? '', origin?.project ?? ''].every((text) => typeof text === 'string') &&
    (origin === undefined || (isObject(origin) && isObject(origin.env)));
  return whole ? session : undefined;
}

function isWait(value: unknown): boolean {
  if (!isObject(value)) return false;
  return typeof value.text === 'string' && [value.at, value.since, value.given, value.passed].every(Number.isFinite);
}

export function isDialog({ kind }: Wait): boolean {
  return kind !== 'question' && kind !== 'failure';
}

export function isTurnRunning({ turn }: Session): boolean {
  return turn !== undefined && !turn.ended;
}

/** The waits that can still earn a reminder, oldest first. */
export function pendingWaits(session: Session): Wait[] {
  return session.waits.filter((wait) => !wait.retired);
}

export function withoutWaits(session: Session, ends: (wait: Wait) => boolean): Session {
  return { ...session, waits: session.waits.filter((wait) => !ends(wait)) };
}

/** Adds the wait, or replaces the one with its id. */
export function withWait(session: Session, wait: Wait): Session {
  const others = session.waits.filter(({ id }) => id !== wait.id);
  return { ...session, waits: [...others, wait].sort((a, b) => a.since - b.since) };
}

export function silence(session: Session): Session {
  return { ...session, waits: session.waits.map((wait) => ({ ...wait, retired: 'silenced' })) };
}

export function placeOf({ origin, title, promptWindow }: Session): Place {
  return {
    env: origin?.env ?? {},
    pid: origin?.process?.pid,
    project: origin?.project,
    title: title?.text,
    promptWindow,
  };
}

const NAME_WORDS = 4;
const MAX_NAME_LENGTH = 60;
const MAX_TITLE_LENGTH = 500;

/** What the session is called aloud and wherever others may see it. Empty when nothing is known of it. */
export const sessionName = (session: Session) => nameOf(session, forOthers);

/** The name with nothing hidden, for the panel. */
export const exactName = (session: Session) => nameOf(session, (text) => text);

/** `screen` sees each text whole, since a cut could part a secret from the words that betray it. */
function nameOf({ label, title, origin }: Session, screen: (text: string) => string): string {
  const words = title && screen(title.text).trim().split(/\s+/, NAME_WORDS).join(' ');
  const folder = origin?.project?.split('/').findLast((part) => part !== '');
  // biome-ignore lint/suspicious/noControlCharactersInRegex: a name is printed on a terminal
  const name = (screen(label ?? '') || words || screen(folder ?? '')).replace(/[\0-\x1f\x7f-\x9f]+/g, ' ');
  return name
    .slice(0, MAX_NAME_LENGTH)
    .replace(/[\ud800-\udbff]$/, '')
    .trim();
}

/** A title that the person gave gives way only to another of theirs. */
export function withTitle(session: Session, title: Session['title']): Session {
  if (!title || (session.title?.byUser && !title.byUser)) return session;
  return { ...session, title: { ...title, text: title.text.slice(0, MAX_TITLE_LENGTH) } };
}
