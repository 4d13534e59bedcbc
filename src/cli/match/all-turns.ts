import { once } from 'node:events';
import type { MatchOptions } from '../../../matcher/index.ts';
import { matchTurns } from '../../../matcher/transcript/turns.ts';
import { linesFromStart } from '../../agents/transcripts/lines-from-start.ts';
import { format, type Style } from './format.ts';
import { refusalOf } from './refusals.ts';

/** Prints each turn as it ends. One that can't be judged fails the command, but doesn't hide those after it. */
export async function printAllTurns(
  input: AsyncIterable<Buffer>,
  name: string,
  options: MatchOptions,
  style: Style,
): Promise<void> {
  let turn = 0;
  let failure: Error | undefined;
  for await (const { verdict, atMs } of matchTurns(linesFromStart(input), options)) {
    turn++;
    const refusal = refusalOf(verdict, verdict.rule === 'too-long' ? `turn ${turn} of ${name}` : name);
    failure ??= refusal;
    if (refusal) continue;
    const time = atMs === undefined ? undefined : new Date(atMs).toISOString();
    if (!process.stdout.write(`${format(verdict, style, { turn, time })}\n`)) await once(process.stdout, 'drain');
  }
  if (failure) throw failure;
  if (turn === 0) console.error(`nudge: No turn has ended in ${name}.`);
}
