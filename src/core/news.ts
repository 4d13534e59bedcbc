// Picking from a description the piece of news that an alert or a reply is about.
import { enWords } from '../../matcher/languages/en.ts';
import { forOthers } from '../../matcher/private.ts';
import type { Request } from './answers.ts';
import { isBlocking } from './describe.ts';
import { writtenNeed } from './need.ts';
import type { OwnWords } from './phrase.ts';
import type { Session } from './session.ts';
import type { Description, News } from './view.ts';
import { earnsReminders } from './wait.ts';

/** What an alert tells: the newest wait that blocks, or else the finished turn. */
export function latestNews({ waits, finished }: Description): News | undefined {
  return waits.findLast((wait) => isBlocking(wait) && earnsReminders(wait)) ?? finished;
}

/** What the last turn ended on, which a typed reply would answer. */
export function lastWord({ waits, finished }: Description): News | undefined {
  return waits.findLast(({ takesReply }) => takesReply) ?? finished;
}

/** Undefined once the person has answered or cleared it, or the session has moved on. */
export function findNews(session: Description | undefined, id: string): News | undefined {
  return session?.finished?.id === id ? session.finished : session?.waits.find((wait) => wait.id === id);
}

export function labelOf({ kind }: Pick<News, 'kind'>, { screen }: OwnWords = enWords): string {
  return screen.labels[kind === 'finished' || kind === 'failure' || kind === 'permission' ? kind : 'input'];
}

/** What is read of it, with our own words in that language. */
export function textIn(words: OwnWords, { text, need }: News): string {
  return need ? forOthers(writtenNeed(need, words)) : text;
}

/** The whole message that the turn ended on, where that is on record. */
export function messageOf({ lastTurn: { message } }: Session, news: News): Request {
  const text = (message?.at === news.at && message.text) || news.exactText;
  return { kind: 'message', text, finished: news.kind === 'finished' };
}
