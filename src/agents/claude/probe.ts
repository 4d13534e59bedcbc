import type { Activity } from '../../core/facts.ts';
import type { Origin, Session } from '../../core/session.ts';
import { isMidTurn } from '../../core/standing.ts';
import { type DialogWait, isOpenDialog, isSettled, type QuestionWait } from '../../core/wait.ts';
import type { Kit } from '../kit.ts';
import { isPastDialog } from './calls.ts';
import { showsCommandSince } from './own-command.ts';
import { readReport, reportFileOf } from './registry.ts';
import { wasRewound } from './rewind.ts';
import { readSequel } from './sequel.ts';
import { interruptedSince } from './transcript.ts';

/** A session can open on a question before the client has written the report that would be watched. */
const FIRST_REPORT_MS = 15_000;

export const probeClaude: Kit['probe'] = (session, depth) => {
  const { id, origin, waits } = session;
  const { activity, isParked } = readReport(id, origin) ?? {};
  // While the client reports a dialog, an interruption in the transcript is from another terminal.
  const transcript = depth === 'thorough' && !activity?.dialog && origin.transcript;
  // The person's Esc ends the main thread's turn. A background subagent goes on.
  const exposed = waits.filter((wait) => isMidTurn(wait, session) && !('subagent' in wait && wait.subagent));
  const interrupted = exposed.filter(({ at }) => transcript && interruptedSince(transcript, at));
  // The report settles a lone dialog that it shows. It cannot tell one of several from another.
  const dialogs = waits.filter(isOpenDialog);
  const doubted = dialogs.length > 1 || activity?.state === 'working' ? dialogs : [];
  const question = waits.find(isSettled);
  const is = question && sequelOf(session, question, activity);
  return {
    activity,
    reportFile: activity && reportFileOf(origin),
    isAstir: !activity && waits.length > 0 && Date.now() - (session.life.startedAt ?? 0) < FIRST_REPORT_MS,
    hasMoved: isParked,
    sequel: question && is ? { is, of: question.at } : undefined,
    interrupted: interrupted.map((wait) => wait.id),
    returned: doubted.filter((dialog) => hasReturned(dialog, origin.transcript)).map((wait) => wait.id),
  };
};

function sequelOf(session: Session & { origin: Origin }, question: QuestionWait, activity?: Activity) {
  const { id, origin } = session;
  const is = readSequel(origin, id, question.at);
  if (is !== 'answer' && showsCommandSince(origin, id, question.at, activity)) return 'answer';
  return (!is || is === 'wake-up') && wasRewound(session, question, activity) ? 'rewind' : is;
}

function hasReturned({ call, subagent, at }: DialogWait, transcript = ''): boolean {
  const path = subagent ? transcript.replace(/\.jsonl$/, () => `/subagents/agent-${subagent.id}.jsonl`) : transcript;
  return isPastDialog(path, call, subagent?.id, at);
}
