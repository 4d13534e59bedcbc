import { matchMessage, type Verdict } from '../matcher/index.ts';
import { toSpeech } from '../matcher/speech.ts';
import type { Agent, Observation } from '../src/agents/types.ts';
import { loadHookConfig } from '../src/config/hook-config.ts';
import { sessionSettings } from '../src/config/session-settings.ts';
import { sessionName } from '../src/core/name.ts';
import { runnerOf } from '../src/core/session.ts';
import { writeLog } from '../src/store/log.ts';
import { apply, readSession } from '../src/store/store.ts';
import type { JsonObject } from '../src/system/json.ts';
import type { Env, Paths } from '../src/system/paths.ts';
import { awaitAnswer, holdFor } from './hold.ts';
import { findOrigin } from './origin.ts';
import { sequenceOverSsh } from './over-ssh.ts';

export interface HookCall {
  agent: Agent;
  env: Env;
  paths: Paths;
  startedAt: number;
}

const MAX_MATCHED_LENGTH = 80;
const MAX_PREVIEW_LENGTH = 120;

export interface Handled {
  verdict?: Verdict;
  /** What the hook prints. */
  output?: string;
  /** Waits for the person, and prints their answer in place of `output`. */
  await?(print: (output: JsonObject | string) => void, report: (error: unknown) => void): Promise<void>;
}

/** The events after which the session may be named to the person. A title is looked for only then. */
const MAY_BE_NEWS = ['turn-ended', 'turn-failed', 'dialog-opened', 'question-posed'];

/** Stores what one event means, unless the person has switched voice-nudge off. */
export function handle(observation: Observation, call: HookCall): Handled | 'disabled' {
  const { agent, env, paths, startedAt } = call;
  const { sessionId, eventName, event, turnId, mode } = observation;
  const config = loadHookConfig(paths);
  const { enabled, debugLog, approve, reply } = sessionSettings(config, paths, env);
  if (!enabled) return 'disabled';
  const answerable = (observation.answerable?.request ? approve : reply) ? observation.answerable : undefined;
  const message = 'message' in event ? event.message : undefined;
  const verdict = message === undefined ? undefined : matchMessage(message, config.matcher);
  const isFinish = event.type === 'turn-ended' && config.alerts.finished && !verdict?.waiting;
  const { origin, deadRunner } = findOrigin(observation, readSession(paths, sessionId).origin, env);
  const needsTitle = origin && (verdict?.waiting || MAY_BE_NEWS.includes(event.type));
  const findings = {
    turnId,
    verdict,
    mode,
    origin,
    deadRunner,
    preview: isFinish ? previewOf(message ?? '') : undefined,
    holderPid: answerable?.blocks ? process.pid : undefined,
    title: observation.title ?? (needsTitle ? agent.readTitle(origin, sessionId) : undefined),
  };
  const { session, outcome = '', at } = apply(paths, sessionId, { ...event, ...findings }, startedAt);
  if (!session) return { verdict };

  const basis = { rule: verdict?.rule, matched: verdict?.matched?.slice(0, MAX_MATCHED_LENGTH) };
  const text = session.waits.find((wait) => wait.at === at)?.text;
  writeLog(
    paths,
    { session: sessionId, name: sessionName(session), event: eventName, outcome, ...basis, text },
    debugLog,
  );
  if (event.type === 'session-started') {
    return { output: agent.welcome(observation, { env, paths, remind: config.notes.reminder }) };
  }
  const sequence = sequenceOverSsh(session, at, config, call);
  const output = sequence && agent.sendToTerminal(observation, sequence);
  const hold = answerable && holdFor(session, answerable, at);
  if (!answerable || !hold) return { verdict, output };
  const holding = { answerable, client: runnerOf(session)?.pid, otherwise: output };
  const held = { ...hold, ifPanelOpen: Boolean(output) };
  return { verdict, await: (print, report) => awaitAnswer(paths, held, { ...holding, print, report }) };
}

function previewOf(message: string): string {
  const start = toSpeech(message.slice(0, 20 * MAX_PREVIEW_LENGTH), 2 * MAX_PREVIEW_LENGTH);
  return start.length > MAX_PREVIEW_LENGTH
    ? `${toSpeech(start, MAX_PREVIEW_LENGTH - 1)}…`
    : start || 'The turn has ended.';
}
