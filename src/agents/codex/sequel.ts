// What has followed the end of a turn with no hook: a goal's next turn, a `!` command, or another tool's Stop hook.
import type { Sequel } from '../../core/facts.ts';
import { asObject, type JsonObject } from '../../system/json.ts';
import type { Agent } from '../types.ts';
import { recordsSince } from './rollout.ts';

const GOES_ON = /"type":\s*"(task_started|thread_rolled_back|HookPrompt|UserMessage)"/;

export const readSequel: NonNullable<Agent['readSequel']> = ({ transcript = '' }, _sessionId, askedAt) => {
  const sequels = recordsSince(transcript, askedAt, GOES_ON).flatMap((event) => sequelIn(event) ?? []);
  return sequels.find((is) => is !== 'wake-up') ?? sequels[0];
};

function sequelIn({ type, item, turn_attribution: attribution }: JsonObject): Sequel['is'] | undefined {
  if (type === 'thread_rolled_back') return 'rewind';
  if (type === 'item_completed') return asObject(item).type === 'HookPrompt' ? 'continuation' : 'answer';
  // A compaction has no attribution, and leaves the question standing.
  if (!attribution) return undefined;
  const { turn_trigger: trigger, initiating_agent_path: agent } = asObject(attribution);
  if (agent) return 'wake-up';
  // A prompt is left to its hook, which knows the turn's id. Its message follows the hook.
  if (trigger === 'user') return undefined;
  return trigger === 'goal' ? 'continuation' : 'answer';
}
