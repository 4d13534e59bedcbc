// The queue that the person sees, from the waiting processes and the sessions' records.
import { findAgent } from '../../src/agents/index.ts';
import { ownInputOf } from '../../src/agents/kits.ts';
import type { Answer, Request } from '../../src/core/answers.ts';
import { MINUTE } from '../../src/core/duration.ts';
import { lastWord, messageOf } from '../../src/reminders/news.ts';
import type { Session } from '../../src/store/session.ts';
import type { PanelPrompt, ReplyRoute } from '../../src/ui/panel-protocol.ts';
import type { Held } from '../host/holds.ts';

export interface Queued {
  prompt: PanelPrompt;
  /** The id of its wait or finished turn. */
  news: string;
  held?: Held;
}

const KEEP_FINISHED_MS = 10 * MINUTE;
const BY_HOOK = 'passed on by a hook, so the agent may ask again before it acts on it';

export const agentName = (session: Session | undefined) => findAgent(session?.origin?.agent)?.name ?? '';

/** Dialogs, which hold work up and expire, then questions in prose, then finished turns. Each group is oldest first. */
export function listQueue(
  sessions: ReadonlyMap<string, Session>,
  holds: Held[],
  { now, mayReply }: { now: number; mayReply(session: Session): boolean },
): Queued[] {
  const dialogs = holds
    .filter(({ request }) => request.kind !== 'message')
    .map((held): Queued => {
      const { id, session, since, expiresAt, request, news } = held;
      return {
        news,
        held,
        prompt: { id, session, agent: agentName(sessions.get(session)), since, expiresAt, request },
      };
    });
  const messages = [...sessions.values()].flatMap((session): Queued[] => {
    const news = session.origin && lastWord(session);
    if (!news) return [];
    const request = messageOf(session, news);
    if (request.finished && now - news.at > KEEP_FINISHED_MS) return [];
    const held = holds.find((each) => each.session === session.id && each.news === news.id);
    const route = mayReply(session) ? routeOf(session, held) : { via: 'none' as const };
    const id = `${session.id} ${news.id} ${news.at}`;
    const prompt = { id, session: session.id, agent: agentName(session), since: news.at, request, route };
    return [{ news: news.id, held, prompt: { ...prompt, expiresAt: held?.expiresAt } }];
  });
  const isFinished = ({ prompt: { request } }: Queued) => Number(request.kind === 'message' && request.finished);
  return [...dialogs, ...messages.sort((a, b) => isFinished(a) - isFinished(b) || a.prompt.since - b.prompt.since)];
}

function routeOf(session: Session, held: Held | undefined): ReplyRoute {
  if (held) return { via: 'hook', description: BY_HOOK };
  const input = ownInputOf(session);
  return input ? { via: 'input', description: input.description } : { via: 'none' };
}

/** Whether the request offers this answer. A plan or a question never takes a bare Allow. */
export function fits(request: Request, answer: Answer): boolean {
  switch (answer.type) {
    case 'dismiss':
      return true;
    case 'allow':
      return request.kind === 'permission' && (answer.scope === 'once' || request.forSession !== undefined);
    case 'always':
      return request.kind === 'permission' && request.always[answer.index] !== undefined;
    case 'deny':
      return request.kind === 'permission' || request.kind === 'plan';
    case 'approve-plan':
      return request.kind === 'plan' && request.modes.some(({ id }) => id === answer.mode);
    case 'text':
      return (request.kind === 'ask' || request.kind === 'message') && answer.text.trim() !== '';
    case 'choices':
      return (
        request.kind === 'choice' &&
        answer.choices.length === request.questions.length &&
        answer.choices.every(
          (chosen, index) =>
            (chosen.length === 1 || (chosen.length > 1 && request.questions[index]?.multiple)) &&
            chosen.every((words) => words.trim() !== ''),
        )
      );
  }
}
