// Keeps the hook open while the person can answer from elsewhere.
import type { Answerable, Scope } from '../src/agents/types.ts';
import { withDialogHandedBack } from '../src/answers/record.ts';
import type { Hold, Request } from '../src/core/answers.ts';
import { hold } from '../src/link/hold.ts';
import { recordedDaemon } from '../src/link/spawn.ts';
import { latestNews, messageOf } from '../src/reminders/news.ts';
import { isDialog, type Session, type Wait } from '../src/store/session.ts';
import { updateSession } from '../src/store/store.ts';
import type { JsonObject } from '../src/system/json.ts';
import type { Paths } from '../src/system/paths.ts';
import { pidExists } from '../src/system/process.ts';

/** For a daemon that this hook has just started. A hook that blocks its session waits for none. */
const PATIENCE_MS = 5000;

/** What to ask the daemon about the event that began `at`. Undefined when that event left nothing to answer. */
export function holdFor(session: Session, answerable: Answerable, at: number): Hold | undefined {
  const { request, blocks, mostInARow = Infinity } = answerable;
  if (request) {
    const dialog = session.waits.find((wait) => wait.at === at && isDialog(wait));
    return (
      dialog && { session: session.id, news: dialog.id, blocks, ...offer(session, dialog, request, answerable.scope) }
    );
  }
  const news = latestNews(session);
  if (news?.at !== at || (session.hookReplies ?? 0) >= mostInARow) return undefined;
  return { session: session.id, news: news.id, request: messageOf(session, news), blocks };
}

/** Adds what only the record knows. An allowance needs a process that can be told from the next one with its pid. */
function offer({ origin, mode }: Session, { subagent }: Wait, request: Request, scope: Scope | undefined) {
  if (request.kind !== 'permission') return { request };
  const placed = { ...request, project: origin?.project };
  const runner = origin?.process ?? origin?.server;
  if (!scope || !runner?.started) return { request: placed };
  return {
    request: { ...placed, forSession: `Allow ${scope.words} for this ${subagent ? 'subagent' : 'session'}` },
    allowance: { call: JSON.stringify([scope.call, subagent]), terms: JSON.stringify([runner, mode, scope.rules]) },
  };
}

/** What the hook prints: the answer, or `otherwise` when the daemon did not take the prompt. */
export async function awaitAnswer(
  paths: Paths,
  request: Hold,
  { answerable, client, otherwise }: { answerable: Answerable; client?: number; otherwise?: string },
): Promise<JsonObject | string | undefined> {
  const launcher = process.ppid;
  const isWanted = () => process.ppid === launcher && (!client || pidExists(client));
  const patienceMs = request.blocks || !recordedDaemon(paths) ? 0 : PATIENCE_MS;
  const result = await hold(paths, request, { patienceMs, isWanted });
  if (result.answer && result.answer.type !== 'dismiss') return answerable.respond(result.answer);
  if (request.blocks && answerable.request) {
    updateSession(paths, request.session, (session, now) =>
      session.origin ? withDialogHandedBack(session, request.news, now) : undefined,
    );
  }
  return !result.answer && ['declined', 'unreachable'].includes(result.ended) ? otherwise : undefined;
}
