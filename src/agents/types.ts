import type { Answer, Request } from '../core/answers.ts';
import type { DialogKind, Origin, Session, Wait } from '../store/session.ts';
import type { JsonObject } from '../system/json.ts';
import type { Env, Paths } from '../system/paths.ts';

type DialogFacts = Pick<Wait, 'subagent' | 'transcript' | 'endIsTold' | 'unconfirmed'>;

/** What happened in a session, in no client's own terms. */
export type AgentEvent =
  /** With `compacted`, the same run goes on with a shorter history. */
  | { type: 'session-started'; compacted?: boolean }
  /** `prompt` is a fingerprint. `wakeUp` is set where the client shows that no person sent it. */
  | { type: 'prompted'; prompt: string; wakeUp: boolean }
  /** `message` is the turn's last text so far. With `provesTurn`, its turn still runs, though no prompt may have begun it. */
  | { type: 'tool-ended'; call: string; subagent?: string; message?: string; provesTurn?: boolean }
  /** The agent has asked with a tool, and works on without the answer. */
  | { type: 'question-posed'; text: string }
  /** With `goesOn`, the work is not finished: subagents still run, or the session reports to another agent. */
  | { type: 'turn-ended'; message?: string; crons: string[]; goesOn?: boolean }
  | { type: 'turn-failed'; text: string }
  | { type: 'interrupted' }
  | ({ type: 'dialog-opened'; kind: DialogKind; text: string; call: string } & DialogFacts)
  | { type: 'dialog-closed'; call: string }
  | { type: 'session-ended' };

/** What "Allow for this session" would cover. */
export interface Scope {
  /** Completes "Allow …", such as "every edit to this file". */
  words: string;
  /** Equal for the calls that those words cover, and for no other. */
  call: string;
  /** Changes when a rule that could make the client ask or refuse does. */
  rules: string;
}

/** How a hook that stays open can carry the person's answer back. */
export interface Answerable {
  /** Absent at the end of a turn, where the request is its last message. */
  request?: Request;
  /** While the hook runs, the client's own dialog is hidden or the session takes no input. */
  blocks: boolean;
  /** Absent where the call may be allowed only once. */
  scope?: Scope;
  /** How many replies the client takes with no prompt or tool call between them. */
  mostInARow?: number;
  /** What the hook prints. It is given only answers that the request offers. */
  respond(answer: Answer): JsonObject;
}

/** One hook call, read. */
export interface Observation {
  sessionId: string;
  /** The client's own name for the event. */
  eventName: string;
  event: AgentEvent;
  turnId?: string;
  /** A title that came with the event. */
  title?: Session['title'];
  origin: Omit<Origin, 'process' | 'server' | 'env'>;
  /** The client's process, where it is known. With `origin.shared`, the one that serves the session. */
  pid?: number;
  /** The main thread's permission mode, where this event shows it. */
  mode?: string;
  answerable?: Answerable;
}

/** What a client says of itself at this moment. */
export interface Activity {
  state: 'working' | 'waiting' | 'idle';
  /** When that state began, in Unix milliseconds. */
  since: number;
}

export type TurnEnd = { at: number } & ({ how: 'completed' | 'interrupted' } | { how: 'failed'; text: string });

/** All that the programs know of one coding agent. The hook bundles this, so it takes Node built-ins only. */
export interface Agent {
  /** The launcher's argument, and `Origin.agent`. */
  id: string;
  /** What it is called aloud and in the panel. */
  name: string;
  /**
   * False for a scripted run, in which nothing is written or held. Undefined where the environment does not tell:
   * `observe` then passes over such a run, and a command in its shell asks `Kit.isAttended`.
   */
  isAttended(env: Env): boolean | undefined;
  /** For an agent that has patterns. */
  screening?: {
    /** Whether this is the event before a tool call. */
    isFor(payload: JsonObject): boolean;
    /** What the hook prints to make the client ask. Undefined when no pattern calls for that. */
    screen(payload: JsonObject, env: Env, paths: Paths): JsonObject | undefined;
  };
  /** Undefined for a payload that means nothing to us. */
  observe(payload: JsonObject, env: Env, paths: Paths): Observation | undefined;
  /** Prepares a new session for notes, and returns what the hook prints. */
  welcome(observation: Observation, options: { env: Env; paths: Paths; remind: boolean }): string | undefined;
  /** What the hook prints to have the client write an escape sequence. Undefined where this event cannot. */
  sendToTerminal(observation: Observation, sequence: string): string | undefined;
  /** The session that a command in the agent's own shell belongs to. */
  sessionOfShell(env: Env): string | undefined;
  /** Whether a process above such a command is this agent's client. */
  isClient(process: { pid: number; name: string }, env: Env): boolean;
  readTitle(origin: Origin, sessionId: string): Session['title'];
  /** A title can come or change after the last hook, so the daemon looks for it. */
  titleComesLate?: boolean;
  /** Undefined where the client reports nothing. */
  readActivity(sessionId: string, origin: Origin): Activity | undefined;
  wasInterrupted(origin: Origin, since: number): boolean;
  /** For a client whose turns can end with no hook. The daemon asks every second while one runs. */
  readTurnEnd?(origin: Origin, turnId: string): TurnEnd | undefined;
  /** Whether the call that a wait has as `unconfirmed` is over. */
  hasReturned?(origin: Origin, callId: string): boolean;
}
