// A line to speak, and its division into runs that one voice each can read.
import { joinRuns, type LanguageRun, languageRuns } from '../../../matcher/identify.ts';
import type { Piece } from '../../core/phrase.ts';
import { speakable } from './speakable.ts';

/** Gives the parts of a line. Where `canRead` refuses one, it puts other words in its place. */
export type SpokenLine = (canRead: (part: Piece) => boolean) => Piece[];

/** The line as it is for a voice that can read anything. */
export const wholeParts = (line: SpokenLine) => line(() => true);

/** The language of our own words in a line. */
export const ownLanguageOf = (parts: readonly Piece[]) => parts.find(({ language }) => language)?.language ?? 'en';

export function runsOf(parts: readonly Piece[], ownLanguage: string): LanguageRun[] {
  const runs = parts.flatMap(({ text, language }) =>
    language ? [{ text, language }] : languageRuns(text, ownLanguage),
  );
  return joinRuns(runs.filter(({ text }) => text))
    .map((run) => ({ ...run, text: speakable(run.text) }))
    .filter(({ text }) => text);
}
