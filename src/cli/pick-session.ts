import { sessionName } from '../core/name.ts';
import { conversationIdOf, type Session } from '../core/session.ts';
import { CliError } from './cli-error.ts';

export const SESSION_HELP = "a session's id, the start of its id, or part of its name";

/** The one session that a person means. The closest kind of match wins. */
export function pickSession(sessions: Session[], wanted: string): Session {
  const lower = wanted.trim().toLowerCase();
  const tests: ((session: Session) => boolean)[] = [
    ({ id }) => id === wanted,
    (session) => sessionName(session).toLowerCase() === lower,
    ({ id }) => shortIdOf(id).toLowerCase() === lower,
    (session) => session.id.toLowerCase().startsWith(lower) || sessionName(session).toLowerCase().includes(lower),
  ];
  const matches = lower ? (tests.map((test) => sessions.filter(test)).find((found) => found.length > 0) ?? []) : [];
  return onlyMatch(matches, wanted, '`nudge status` lists those that wait.', (each) => [each.id, sessionName(each)]);
}

/** Throws with `hint` when nothing matches, and with a line for each when several do. */
export function onlyMatch<T>(matches: T[], wanted: string, hint: string, cellsOf: (match: T) => string[]): T {
  const [only, second] = matches;
  if (!only) throw new CliError(`no session matches "${wanted}". ${hint}`);
  if (!second) return only;
  const choices = matches.map((match) => `\n  ${cellsOf(match).join('  ')}`).join('');
  throw new CliError(`"${wanted}" matches ${matches.length} sessions. Give one's id:${choices}`);
}

/** How a session is named on screen, with enough of its id to pass to a command. */
export function labelOf(id: string, name: string): string {
  return name ? `${name} (${shortIdOf(id)})` : id;
}

/** A second terminal on a conversation keeps its `@PID`, which is all that tells it from the first. */
function shortIdOf(id: string): string {
  const conversation = conversationIdOf(id);
  return conversation.slice(0, 8) + id.slice(conversation.length);
}
