// The person's words on their way to a session, and what became of them.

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
