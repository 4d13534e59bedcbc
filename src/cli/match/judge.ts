import { fstatSync, statSync } from 'node:fs';
import { type MatchOptions, matchMessage, matchTranscript, type Verdict } from '../../../matcher/index.ts';
import { matchLines } from '../../../matcher/transcript/match.ts';
import { type OpenFile, withRegularFile } from '../../agents/transcripts/file.ts';
import { linesFromEnd } from '../../agents/transcripts/lines-from-end.ts';
import { isUtf8Text } from '../../system/files.ts';
import { usageError } from '../cli-error.ts';
import { STDIN, streamOf } from './input.ts';
import { MIB } from './refusals.ts';
import { readStreamEnd } from './stream-end.ts';

const MAX_SCAN_BYTES = 64 * MIB;

export async function judgeMessage(file: string | undefined, options: MatchOptions): Promise<Verdict> {
  const { bytes, size } = await readStreamEnd(streamOf(file), MAX_SCAN_BYTES);
  if (size === bytes.length && !isUtf8Text(bytes))
    throw usageError('The message is not UTF-8 text. Save it as UTF-8 and try again.');
  return matchMessage(bytes.toString(), options);
}

export async function judgeTranscript(file: string | undefined, options: MatchOptions): Promise<Verdict> {
  const fromEnd = (open: OpenFile) => withinReach(matchLines(linesFromEnd(open, MAX_SCAN_BYTES), options), open.size);
  const stats = file === undefined ? fstatSync(STDIN) : statSync(file);
  if (stats.isFile()) {
    const verdict = file === undefined ? fromEnd({ fd: STDIN, size: stats.size }) : withRegularFile(file, fromEnd);
    if (verdict) return verdict;
  }
  const { bytes, size } = await readStreamEnd(streamOf(file), MAX_SCAN_BYTES);
  return withinReach(matchTranscript(bytes.toString(), options), size);
}

/** With part of the input unread, finding no message doesn't show that there is none. */
function withinReach(verdict: Verdict, size: number): Verdict {
  if (verdict.rule !== 'no-message' || size <= MAX_SCAN_BYTES) return verdict;
  throw usageError(`Found no assistant message in the last ${MAX_SCAN_BYTES / MIB} MiB, which is as far as it looks.`);
}
