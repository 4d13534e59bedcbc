import { matchMessage, type Verdict } from '../matcher/index.ts';
import { toSpeech } from '../matcher/speech.ts';
import type { Agent, Observation } from '../src/agents/types.ts';
import { loadHookConfig } from '../src/config/hook-config.ts';
import { sessionSettings } from '../src/config/session-settings.ts';
import { writeLog } from '../src/store/log.ts';
import { pendingWaits, sessionName, withTitle } from '../src/store/session.ts';
import { updateSession } from '../src/store/store.ts';
import type { JsonObject } from '../src/system/json.ts';
import type { Env, Paths } from '../src/system/paths.ts';
import { awaitAnswer, holdFor } from './hold.ts';
import { nextState } from './next-state.ts';
import { recordMode, recordOrigin } from './origin.ts';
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
  /** Waits for the person, and gives what to print in place of `output`. */
  await?(): Promise<JsonObject | string | undefined>;
}

/** Stores what one event means, unless the person has switched voice-nudge off. */
export function handle(observation: Observation, call: HookCall): Handled | 'disabled' {
  const { agent, env, paths } = call;
  let { startedAt } = call;
  const { sessionId, eventName, event, turnId } = observation;
  const config = loadHookConfig(paths);
  const { enabled, debugLog, approve, reply } = sessionSettings(config, paths, env);
  if (!enabled) return 'disabled';
  const answerable = (observation.answerable?.request ? approve : reply) ? observation.answerable : undefined;
  const holder = answerable?.blocks ? process.pid : undefined;
  const message = 'message' in event ? event.message : undefined;
  const verdict = message === undefined ? undefined : matchMessage(message, config.matcher);
  const isFinish = event.type === 'turn-ended' && config.alerts.finished && !verdict?.waiting;
  const preview = isFinish ? previewOf(message ?? '') : undefined;
  let outcome = '';
  const session = updateSession(paths, sessionId, (before, now) => {
    // The clock may have been set back since the hook started. An event in the future would make every other late.
    if (startedAt > now) startedAt = now - process.uptime() * 1000;
    // A late hook may come from the process that ran the session before it was resumed.
    const placed = startedAt < (before.startedAt ?? 0) ? before : recordOrigin(before, observation, env);
    const next = nextState(recordMode(placed, observation, startedAt), {
      event,
      at: startedAt,
      turnId,
      verdict,
      preview,
      holder,
    });
    outcome = next.outcome;
    const { origin, finished } = next.session;
    const isNews = [...pendingWaits(next.session), finished].some((news) => news?.at === startedAt);
    const titled = withTitle(next.session, origin && isNews ? agent.readTitle(origin, sessionId) : undefined);
    return withTitle(titled, observation.title);
  });
  const basis = { rule: verdict?.rule, matched: verdict?.matched?.slice(0, MAX_MATCHED_LENGTH) };
  const text = session.waits.find((wait) => wait.at === startedAt)?.text;
  writeLog(
    paths,
    { session: sessionId, name: sessionName(session), event: eventName, outcome, ...basis, text },
    debugLog,
  );
  if (event.type === 'session-started') {
    return { output: agent.welcome(observation, { env, paths, remind: config.notes.reminder }) };
  }
  const sequence = sequenceOverSsh(session, config, call);
  const output = sequence && agent.sendToTerminal(observation, sequence);
  const hold = answerable && holdFor(session, answerable, startedAt);
  if (!answerable || !hold) return { verdict, output };
  const client = (session.origin?.process ?? session.origin?.server)?.pid;
  const request = { ...hold, ifPanelOpen: Boolean(output) };
  return { verdict, await: () => awaitAnswer(paths, request, { answerable, client, otherwise: output }) };
}

function previewOf(message: string): string {
  const start = toSpeech(message.slice(0, 20 * MAX_PREVIEW_LENGTH), 2 * MAX_PREVIEW_LENGTH);
  return start.length > MAX_PREVIEW_LENGTH
    ? `${toSpeech(start, MAX_PREVIEW_LENGTH - 1)}…`
    : start || 'The turn has ended.';
}
