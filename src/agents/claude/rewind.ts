// A rewind fires no hook and writes nothing. The client only reports that a menu has closed, so the screen has to tell.
import { statSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { Activity } from '../../core/facts.ts';
import { isTurnRunning, type Origin, type Session } from '../../core/session.ts';
import type { QuestionWait } from '../../core/wait.ts';
import { glanceAtPane } from '../../terminal/tmux/command.ts';
import { readPromptBox } from './prompt-box.ts';
import { typedSince } from './sequel.ts';

const REWIND_COMMAND = /^\/(rewind|checkpoint|undo)\b/;
/** The client redraws, and writes the end of a turn to the transcript, within this time of going idle. */
const SETTLE_MS = 500;
const COMPARED_LETTERS = 30;

const lettersOf = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, '');

/** Outside tmux a typed `/rewind` counts, even one that was cancelled, and a double Esc goes unnoticed. */
export function wasRewound(
  session: Session & { origin: Origin },
  question: QuestionWait,
  activity?: Activity,
): boolean {
  const { id, origin, lastTurn } = session;
  // With a subagent or a teammate at work, the client reports that it is working even at its prompt.
  if (!activity || activity.state === 'waiting' || (activity.state === 'working' && isTurnRunning(session)))
    return false;
  if (activity.since < question.at || Date.now() - activity.since < SETTLE_MS) return false;
  const wasTyped = typedSince(origin, id, question.at).some(({ text }) => REWIND_COMMAND.test(text));
  if (!wasTyped && activity.since < writtenAt(origin.transcript) + SETTLE_MS) return false;
  const screen = origin.hasInput ? glanceAtPane(origin.env) : undefined;
  if (screen === undefined) return wasTyped;
  // A rewind puts the prompt that it took back into the box.
  const { state } = readPromptBox(screen);
  // Later turns may have scrolled the question away.
  const wasSentOrCleared = wasTyped && state === 'empty' && question.at >= session.history.stoppedAt;
  if (state !== 'filled' && !wasSentOrCleared) return false;
  const message = lastTurn.message?.at === question.at ? lastTurn.message.text : (question.asked ?? question.text);
  return !lettersOf(stripVTControlCharacters(screen)).includes(lettersOf(message).slice(-COMPARED_LETTERS));
}

function writtenAt(path = ''): number {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return Infinity;
  }
}
