// Whether a topic may carry buttons, and whether a press finds its way back. Whoever reads a push can press its buttons.
import { randomUUID } from 'node:crypto';
import type { PushSettings } from '../config/types.ts';
import { type Check, fail as failed, ok } from '../system/check.ts';
import { request, whyUnreachable } from '../system/http.ts';
import { getsText, isOpenTopic } from './open-topic.ts';
import { eventsIn, subscribe, type Topic } from './presses.ts';
import { ANSWERS, bareAddress, isGenerated, MAX_TOPIC_LENGTH, pressAddress, topicOf } from './topic.ts';

const TIMEOUT_MS = 8000;
const REFUSALS = [401, 403];
export const GIVE_LOGIN = 'Run `nudge phone --login`, and give a login that may read and write the topic.';

/** What the settings alone have against buttons. */
function objectionTo(settings: PushSettings, url: string): string | undefined {
  if (!getsText(settings, 'ntfy')) return 'text is off, so a push would not show what its buttons answer';
  if (topicOf(url).length + ANSWERS.length > MAX_TOPIC_LENGTH) return "the topic's name is too long";
  const isGuessable = !isGenerated(url) && isOpenTopic(settings, 'ntfy');
  return isGuessable ? 'the topic has no login, and `nudge phone` did not make its name' : undefined;
}

/** The topic, if the settings allow buttons on it. `whyNoButtons` has the last word. */
export function buttonTopic(settings: PushSettings): Topic | undefined {
  const { url, buttons } = settings.ntfy;
  return url && buttons && !objectionTo(settings, url) ? { ...settings.ntfy, url } : undefined;
}

/** Sends a request with no login, as a stranger or a button would. */
async function statusOf(url: string, signal: AbortSignal, body?: string): Promise<number> {
  const response = await request(url, { method: body ? 'POST' : 'GET', body, signal });
  response.destroy();
  return response.statusCode ?? 0;
}

/** Our own login proves nothing about who else may read, so the server is asked whether it refuses a stranger. */
export async function whyNoButtons(settings: PushSettings): Promise<string | undefined> {
  const { url } = settings.ntfy;
  if (!url) return 'there is no topic';
  const objection = objectionTo(settings, url);
  if (objection || isGenerated(url)) return objection;
  try {
    const status = await statusOf(bareAddress(url, '/auth'), AbortSignal.timeout(TIMEOUT_MS));
    if (REFUSALS.includes(status)) return undefined;
    return status === 200
      ? 'the server lets anyone read the topic without a login'
      : `the server did not say who may read the topic (HTTP ${status})`;
  } catch (error) {
    return `the server could not be asked who may read the topic (${whyUnreachable(error)})`;
  }
}

/** Makes a press that stands for nothing, and reads it back. */
export async function checkButtons(settings: PushSettings): Promise<Check> {
  const name = 'Push (buttons)';
  const fail = (detail: string, fix: string) => failed(name, detail, fix);
  const [topic, objection] = [buttonTopic(settings), await whyNoButtons(settings)];
  if (!topic || objection) return fail(`none are sent, because ${objection}`, 'Run `nudge phone`.');
  const grant = (who: string, access: string) =>
    `On the server, run \`ntfy access ${who} TOPIC${ANSWERS} ${access}\`. \`nudge phone\` shows TOPIC.`;
  const [signal, token] = [AbortSignal.timeout(TIMEOUT_MS), randomUUID()];
  const retry = 'Check that this machine can reach the server, and that no proxy holds back a streamed reply.';
  try {
    const stream = await subscribe(topic, 'none', signal);
    try {
      if (stream.statusCode !== 200)
        return fail(
          `the daemon may not read presses (HTTP ${stream.statusCode})`,
          isOpenTopic(settings, 'ntfy') ? GIVE_LOGIN : grant('USER', 'read-only'),
        );
      const status = await statusOf(pressAddress(topic.url), signal, token);
      if (status !== 200)
        return fail(`the server refuses a press, which has no login (HTTP ${status})`, grant('everyone', 'write-only'));
      for await (const { text } of eventsIn(stream)) if (text === token) return ok(name, 'a test press came back');
    } finally {
      stream.destroy();
    }
    return fail('a test press did not come back', retry);
  } catch (error) {
    return fail(`a test press did not come back: ${whyUnreachable(error)}`, retry);
  }
}
