// What has followed a question with no hook: a `!` command, a teammate's message, or another tool's Stop hook.
import { parseRecord } from '../../../matcher/transcript/json.ts';
import type { Sequel } from '../../core/facts.ts';
import { conversationIdOf, type Origin } from '../../core/session.ts';
import { asText } from '../../system/json.ts';
import { ifReadable } from '../transcripts/file.ts';
import { MAX_PARSED_BYTES } from '../transcripts/happening.ts';
import { linesFromEnd } from '../transcripts/lines-from-end.ts';
import { isOpenTwice, readReport } from './registry.ts';
import { entriesSince } from './transcript.ts';

const SETS_TO_WORK_MS = 500;
const MAX_HISTORY_BYTES = 256 * 1024;

export function readSequel(origin: Origin, sessionId: string, askedAt: number): Sequel['is'] | undefined {
  const { activity, promptedAt = 0 } = readReport(sessionId, origin) ?? {};
  if (promptedAt > askedAt && promptedAt <= Date.now()) return 'answer';
  if (activity?.state === 'idle') return undefined;
  const found = origin.transcript ? entriesSince(origin.transcript, askedAt) : [];
  const entries = found.filter(({ kind, atMs }) => kind !== 'other' && atMs <= Date.now());
  const prompts = entries.filter((entry) => entry.kind === 'prompt' && entry.isMarked);
  // A `!` command reaches the report and the transcript only when it has ended.
  const typed = typedSince(origin, sessionId, askedAt);
  const commands = typed.filter(({ text }) => text.startsWith('!'));
  // A second terminal on the same conversation writes to the same files. An answer of this one has set it to work,
  // unless a slash command came closer to that moment. A report that dates its prompts has shown its own already.
  const gapOf = ({ atMs }: { atMs: number }) => Math.abs(atMs - (activity?.since ?? 0));
  const ownGap = Math.min(SETS_TO_WORK_MS, ...typed.filter(({ text }) => text.startsWith('/')).map(gapOf));
  if ([...(promptedAt ? [] : prompts), ...commands].some((entry) => gapOf(entry) < ownGap)) return 'answer';
  // What has reached the transcript and not this terminal's report is another's, even if that one has quit since.
  const unclaimed = promptedAt ? commands.length > 0 && prompts.length === 0 : commands.length + prompts.length > 0;
  if (unclaimed && !isOpenTwice(sessionId, origin)) return 'answer';
  const first = entries.at(-1);
  if (first?.kind !== 'wake-up') return undefined;
  return first.byHook ? 'continuation' : 'wake-up';
}

/** What the person has entered in the session since then, commands included, from the client's prompt history. */
export function typedSince({ profile }: Origin, sessionId: string, since: number) {
  const typed: { text: string; atMs: number }[] = [];
  ifReadable(`${profile}/history.jsonl`, (file) => {
    for (const line of linesFromEnd(file, MAX_HISTORY_BYTES)) {
      const entry = line.length <= MAX_PARSED_BYTES ? parseRecord(line.text()) : undefined;
      const at = Number(entry?.timestamp);
      if (at <= since || at > Date.now()) return;
      if (entry?.sessionId === conversationIdOf(sessionId)) typed.push({ text: asText(entry.display) ?? '', atMs: at });
    }
  });
  return typed;
}
