// Which words are listed as having reached no session: those that the daemon keeps, and drafts that have lost their box.
import type { KeptWords } from '../../../core/kept.ts';
import { type Draft, wordsOf } from './drafts.ts';
import { nameOn } from './words.ts';

export interface UnsentEntry {
  key: string;
  session: string;
  heading: string;
  text: string;
  reason: string;
  /** The agent has the words and will still get to them, so they must not be sent again. */
  isQueued: boolean;
  /** What holds the words. Discarding the entry removes both. */
  draftKey?: string;
  keptIds?: string[];
}

const HEADINGS = { 'not-sent': 'Not sent to', unconfirmed: 'Unconfirmed for', queued: 'Queued for' };

export function headingOfDraft(draft: Draft): string {
  const { sending, failure, copiedAt } = draft;
  const name = nameOn(draft.name, draft.session);
  if (sending) return `On its way to ${name}`;
  if (failure && !wordsOf(draft)) return `About your answer to ${name}`;
  if (copiedAt) return `Copied for ${name}`;
  return `${HEADINGS[failure?.mayHaveArrived ? 'unconfirmed' : 'not-sent']} ${name}`;
}

interface Sources {
  kept: KeptWords[];
  drafts: ReadonlyMap<string, Draft>;
  /** The key of the draft whose box or notice is on show. */
  onShow?: string;
  /** Why the draft's box has gone. Undefined while the person can still open it. */
  whyStranded(draft: Draft): string | undefined;
}

export function unsentOf({ kept, drafts, onShow, whyStranded }: Sources): UnsentEntry[] {
  const own = [...drafts].flatMap(([key, draft]): UnsentEntry[] => {
    const { session, failure, keptIds, sending } = draft;
    const text = wordsOf(draft);
    const reason = sending ? undefined : (failure?.reason ?? (text && whyStranded(draft)));
    if (key === onShow || !reason) return [];
    return [{ key, session, heading: headingOfDraft(draft), text, reason, isQueued: false, draftKey: key, keptIds }];
  });
  const inDrafts = new Set([...drafts.values()].flatMap(({ keptIds = [], sending }) => [...keptIds, sending]));
  const others = kept
    .filter(({ id, fate }) => fate === 'queued' || !inDrafts.has(id))
    .map(({ id, session, name, text, reason, fate }) => ({
      ...{ key: id, keptIds: [id], session, text, reason },
      heading: `${HEADINGS[fate]} ${nameOn(name, session)}`,
      isQueued: fate === 'queued',
    }));
  return [...others, ...own];
}
