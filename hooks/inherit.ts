// Finds the question that a session opens on, when it carries on a conversation that has one.
import { type MatchOptions, matchMessage } from '../matcher/index.ts';
import type { Agent } from '../src/agents/types.ts';
import type { AgentEvent, HookFindings } from '../src/core/events.ts';
import { conversationIdOf, hasEnded, type Session } from '../src/core/session.ts';
import { isSettled } from '../src/core/wait.ts';
import { listSessionIds, readSession } from '../src/store/store.ts';
import type { Paths } from '../src/system/paths.ts';
import { isRunning } from '../src/system/process.ts';

interface Means {
  agent: Agent;
  paths: Paths;
  matcher: MatchOptions;
}

export function findInheritance(
  id: string,
  { message, earlier = [], movedFrom }: AgentEvent & { type: 'session-started' },
  { agent, paths, matcher }: Means,
): HookFindings {
  if (message === undefined && !movedFrom) return {};
  const conversation = movedFrom ?? conversationIdOf(id);
  const others = listSessionIds(paths)
    .filter((other) => other !== id && conversationIdOf(other) === conversation)
    .map((other) => readSession(paths, other));
  const isOpen = ({ id, origin }: Session) => origin?.process && isRunning(origin.process) && agent.runs?.(origin, id);
  const leftAt = (session: Session) => session.life.endedAt ?? Infinity;
  const [mover] = movedFrom ? others.filter((other) => !isOpen(other)).sort((a, b) => leftAt(b) - leftAt(a)) : [];
  if (mover) return { movedQuestion: mover.waits.find(isSettled) ?? mover.history.unanswered };
  const isSecond = others.some((other) => !hasEnded(other) && isOpen(other));
  const verdicts = [message ?? '', ...earlier].map((text) => matchMessage(text, matcher));
  return { verdict: verdicts.find(({ waiting }) => waiting), isSecond };
}
