import { forOthers } from '../../matcher/private.ts';
import type { Request } from '../core/answers.ts';
import { isDialog, pendingWaits, type Session, type Wait } from '../store/session.ts';
import { isMidTurn } from './standing.ts';

/** Something that an alert can tell. */
export interface News {
  id: string;
  at: number;
  label: string;
  /** Fit for others to hear or see. */
  preview: string;
  /** With nothing hidden, for the panel. */
  exact: string;
  /** The session's window does not show it, so looking there is no reason to keep quiet. */
  unseen?: boolean;
  dialog?: boolean;
}

export function newsOfWait(wait: Wait): News {
  const { id, at, kind, text } = wait;
  const label =
    kind === 'failure' ? 'Turn failed' : kind === 'permission' ? 'Needs your permission' : 'Needs your input';
  return { id, at, label, preview: forOthers(text), exact: text, unseen: kind === 'ask', dialog: isDialog(wait) };
}

const finishedId = (at: number) => `finished-${at}`;

/** The latest thing that the session has to tell. A question inside a turn is none until the turn ends on it. */
export function latestNews(session: Session): News | undefined {
  const wait = pendingWaits(session).findLast((each) =>
    isDialog(each) ? !each.unconfirmed : !isMidTurn(each, session),
  );
  return wait ? newsOfWait(wait) : newsOfFinish(session);
}

function newsOfFinish({ finished }: Session): News | undefined {
  if (!finished) return undefined;
  const { at, preview } = finished;
  return { id: finishedId(at), at, label: 'Finished', preview: forOthers(preview), exact: preview };
}

/** What the session's last turn ended on, which a typed reply would answer. Its reminders may be spent. */
export function lastWord(session: Session): News | undefined {
  const wait = session.waits.findLast(
    (each) => each.retired !== 'silenced' && !isDialog(each) && !isMidTurn(each, session),
  );
  return wait ? newsOfWait(wait) : newsOfFinish(session);
}

export function messageOf({ message, finished }: Session, news: News): Request & { kind: 'message' } {
  const text = (message?.at === news.at && message.text) || news.exact;
  return { kind: 'message', text, finished: finished?.at === news.at };
}

/** False once the person has answered, cleared or overtaken it. */
export function isStillNews(session: Session | undefined, id: string): boolean {
  if (session?.finished && finishedId(session.finished.at) === id) return true;
  return session?.waits.some((wait) => wait.id === id && wait.retired !== 'silenced') === true;
}
