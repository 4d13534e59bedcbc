// What has followed a question with no hook: a `!` command, a teammate's message, or another tool's Stop hook.
import { parseRecord } from '../../../matcher/transcript/json.ts';
import type { Sequel } from '../../core/facts.ts';
import { conversationIdOf, type Origin } from '../../core/session.ts';
import { asText } from '../../system/json.ts';
import { ifReadable } from '../transcripts/file.ts';
import { MAX_PARSED_BYTES } from '../transcripts/happening.ts';
import { linesFromEnd } from '../transcripts/lines-from-end.ts';
import { readReport } from './registry.ts';
import { entriesSince } from './transcript.ts';

const MAX_HISTORY_BYTES = 256 * 1024;

export function readSequel(origin: Origin, sessionId: string, askedAt: number): Sequel['is'] | undefined {
  const { activity, promptedAt = 0 } = readReport(sessionId, origin) ?? {};
  if (promptedAt > askedAt && promptedAt <= Date.now()) return 'answer';
  // What the transcript has gained while this process stayed idle is from another terminal.
  if (activity?.state === 'idle') return undefined;
  // A `!` command reaches the report and the transcript only when it has ended.
  if (typedSince(origin, sessionId, askedAt).some((line) => line.startsWith('!'))) return 'answer';
  const found = origin.transcript ? entriesSince(origin.transcript, askedAt) : [];
  const entries = found.filter(({ atMs }) => atMs <= Date.now());
  if (entries.some((entry) => entry.kind === 'prompt' && entry.isMarked)) return 'answer';
  const first = entries.at(-1);
  if (first?.kind === 'wake-up') return first.byHook ? 'continuation' : 'wake-up';
  return first?.kind === 'text' ? 'continuation' : undefined;
}

/** What the person has entered in the session since then, commands included, from the client's prompt history. */
export function typedSince({ profile }: Origin, sessionId: string, since: number): string[] {
  const typed: string[] = [];
  ifReadable(`${profile}/history.jsonl`, (file) => {
    for (const line of linesFromEnd(file, MAX_HISTORY_BYTES)) {
      const entry = line.length <= MAX_PARSED_BYTES ? parseRecord(line.text()) : undefined;
      const at = Number(entry?.timestamp);
      if (at <= since || at > Date.now()) return;
      if (entry?.sessionId === conversationIdOf(sessionId)) typed.push(asText(entry.display) ?? '');
    }
  });
  return typed;
}
