// How a note leaves a sandbox: the command prints it, and the hook of its tool call reads it from the call's output.

import { fingerprint } from '../core/fingerprint.ts';
import { oneLine } from '../core/line.ts';
import { conversationIdOf, type Note } from '../core/session.ts';

const MARK = '[nudge-note ';

/** Text that a command merely shows, such as a web page or another session's log, cannot have this session's seal. */
const sealOf = (sessionId: string, { at, text }: Note) => fingerprint(`${conversationIdOf(sessionId)} ${at} ${text}`);

export const receiptOf = (sessionId: string, note: Note) =>
  `${MARK}${note.at} ${sealOf(sessionId, note)}] ${note.text}`;

/** The session's last note in the output. */
export function readReceipt(sessionId: string, output: string): Note | undefined {
  if (!output.includes(MARK)) return undefined;
  return [...output.matchAll(/\[nudge-note (\d+) ([\w-]+)\] (.+)/g)]
    .map(([, at, seal, text = '']) => ({ seal, note: { at: Number(at), text: oneLine(text) } }))
    .findLast(({ seal, note }) => seal === sealOf(sessionId, note))?.note;
}
