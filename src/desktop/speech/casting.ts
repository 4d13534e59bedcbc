// Which voice reads which run of a line.
import { type LanguageRun, withLatinApart } from '../../../matcher/identify.ts';
import { joined } from '../../core/phrase.ts';
import type { Utterance, Voice } from './engine.ts';
import { ownLanguageOf, runsOf, type SpokenLine, wholeParts } from './line.ts';

export interface Casting {
  runs: (LanguageRun & Pick<Utterance, 'voice'>)[];
  /** Set where other words stand in for a part that no voice can read: the line as it then is. */
  reworded?: string;
}

/** `installed` is undefined for an engine that reads anything. `chosen` is the person's `speech.voice`. */
export function cast(line: SpokenLine, installed: readonly Voice[] | undefined, chosen?: string): Casting {
  const whole = wholeParts(line);
  const ownLanguage = ownLanguageOf(whole);
  const theirs = chosen ? { name: chosen } : undefined;
  const chosenLanguage = chosen && installed?.find((voice) => isCalled(voice, chosen))?.language;
  const voiceFor = ({ text, language }: LanguageRun): Pick<Utterance, 'voice'> | undefined => {
    if (language === 'en') return { voice: ownLanguage === 'en' || chosenLanguage === 'en' ? theirs : undefined };
    if (!installed) return {};
    const able = installed.filter((voice) => voice.language === language && !voice.cannotRead?.test(text));
    const named = chosen && able.find((voice) => isCalled(voice, chosen));
    return able[0] && { voice: named && !named.module ? theirs : named || able[0] };
  };
  const parts = line((part) => runsOf([part], ownLanguage).every(voiceFor));
  const garblesLatin = (run: LanguageRun) => {
    const name = voiceFor(run)?.voice?.name;
    return name && installed?.find((voice) => voice.language === run.language && isCalled(voice, name))?.garblesLatin;
  };
  const runs = runsOf(parts, ownLanguage).flatMap((run) => (garblesLatin(run) ? withLatinApart(run) : run));
  return {
    runs: runs.map((run) => ({ ...run, ...voiceFor(run) })),
    reworded: joined(parts) === joined(whole) ? undefined : joined(parts),
  };
}

/** espeak-ng takes a variant after a plus sign. macOS lists `Eddy` once for each language, as `Eddy (English (US))`. */
export function isCalled({ name, aliases = [] }: Voice, chosen: string): boolean {
  const plain = (text: string) => text.normalize().toLowerCase();
  const wanted = plain(chosen).replace(/\+.*/, '');
  return [name, ...aliases].map(plain).some((each) => each === wanted || each.startsWith(`${wanted} (`));
}

/** The default voice is taken to read English, so such a line needs no list of voices. */
export function isAllEnglish(line: SpokenLine): boolean {
  const parts = wholeParts(line);
  return runsOf(parts, ownLanguageOf(parts)).every(({ language }) => language === 'en');
}
