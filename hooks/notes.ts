// The note that a tool call has left, where it has not reached its session by itself.
import { readReceipt } from '../src/agents/note-receipt.ts';
import type { Observation } from '../src/agents/types.ts';
import { isSessionId, type Note, type Session } from '../src/core/session.ts';
import { writeLog } from '../src/store/log.ts';
import { readNoteFile } from '../src/store/note-file.ts';
import { apply, readSession } from '../src/store/store.ts';
import type { Paths } from '../src/system/paths.ts';

export function collectNote({ toolCall }: Observation, session: Session, paths: Paths): Note | undefined {
  if (!toolCall) return undefined;
  const printed = readReceipt(session.id, toolCall.output);
  if (printed) return printed.at <= Date.now() ? printed : undefined;
  return toolCall.input.includes('nudges') ? takeMisfiled(toolCall.input, session, paths) : undefined;
}

/** `current-session-id` names the session that started last, so a model that goes by it writes to that one's file. */
function takeMisfiled(input: string, { id, turn }: Session, paths: Paths): Note | undefined {
  const current = input.includes('current-session-id') ? readNoteFile(paths.currentSessionFile)?.text : undefined;
  // A file with any other kind of name is a nudge of its own, which the model has made on purpose.
  const spelt = input.match(/[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/g) ?? [];
  for (const other of new Set([current, ...spelt.slice(0, 4)])) {
    if (!isSessionId(other) || other === id) continue;
    const notes = readSession(paths, other).history.fileNotes ?? [];
    const note = notes.findLast(({ at, text }) => at >= (turn?.at ?? 0) && isWordedIn(input, text));
    if (!note) continue;
    apply(paths, other, { type: 'note-disowned', text: note.text });
    writeLog(paths, { session: other, event: 'note', outcome: 'moved to the session that wrote it' });
    return { text: note.text, at: note.at };
  }
  return undefined;
}

/** Most of the words are enough, since the shell may have changed some by quoting or expansion. */
function isWordedIn(input: string, text: string): boolean {
  const words = text.split(' ');
  return 2 * words.filter((word) => input.includes(word)).length > words.length;
}
