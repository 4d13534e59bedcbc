// The person's words on their way to a session, and what became of them.
import type { Answer, Request } from './answers.ts';
import type { Heard } from './session.ts';

/** Words that have not reached their session. They outlive it, and stay until they are delivered or discarded. */
export interface KeptWords {
  /** That of the sending which failed. */
  id: string;
  session: string;
  /** The session's title at that time. */
  name: string;
  text: string;
  /** A sentence for the person. */
  reason: string;
  at: number;
  /** `queued` words are with the client, which will still deliver them. `unconfirmed` ones may have arrived. */
  fate: 'not-sent' | 'unconfirmed' | 'queued';
}

/** What became of one answer or reply. `reason` is a sentence for the person. */
export type SendingOutcome = { is: 'delivered' } | { is: KeptWords['fate']; reason: string };

/** A failure after which the words may have arrived, or still will. Any other error means that they were not sent. */
export class Unsettled extends Error {
  readonly fate: 'unconfirmed' | 'queued';

  constructor(fate: Unsettled['fate'], reason: string) {
    super(reason);
    this.fate = fate;
  }
}

/** What the person has typed in an answer. Without its request, a choice's labels cannot be told from that. */
export function typedIn(answer: Answer, request?: Request): string | undefined {
  if (answer.type === 'text') return answer.text;
  if (answer.type === 'deny') return answer.reason;
  if (answer.type !== 'choices') return undefined;
  const questions = request?.kind === 'choice' ? request.questions : [];
  const isOwn = (index: number) => (words: string) => !questions[index]?.options.some(({ label }) => label === words);
  return answer.choices.flatMap((chosen, index) => chosen.filter(isOwn(index))).join('\n');
}

/** Whether the session has taken a prompt with this `wordsPrint` since that time. */
export const hasHeard = (heard: Heard[] | undefined, words: string, since: number) =>
  heard?.some((each) => each.words === words && each.at >= since) ?? false;
