import type { Happening } from './transcripts/happening.ts';
import { typedReply } from './wording.ts';

/** The person's words, if this output of a Stop hook is a reply that we passed on. */
export function relayedReply(output: unknown): Happening[] {
  const start = typedReply({ type: 'text', text: '' });
  if (typeof output !== 'string' || !output.startsWith(start)) return [];
  return [{ is: 'prompt', text: output.slice(start.length) }];
}
