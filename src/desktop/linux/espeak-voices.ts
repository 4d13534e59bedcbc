// What espeak-ng's voices can really read. Speech Dispatcher usually has the same ones.
import type { Voice } from '../speech/engine.ts';

/**
 * The voices that come first for their language. In version 1.51 the plain `cmn` turns Chinese into pinyin and reads
 * that as English. Most speakers of Portuguese are Brazilian.
 */
const PREFERRED = ['cmn-latn-pinyin', 'cmn', 'es', 'fr-fr', 'pt-br', 'vi'];

/** `tag` is a voice's language as espeak-ng names it, such as `pt-br`. */
export function espeakVoice(tag: string, rest: Omit<Voice, 'language'>): Voice & { rank: number } {
  const name = tag.toLowerCase();
  const [base = ''] = name.split('-');
  return {
    ...rest,
    language: base === 'cmn' || base === 'yue' ? 'zh' : base,
    // It has no readings for kanji, and says "Chinese letter" for each.
    cannotRead: base === 'ja' ? /\p{sc=Han}/u : undefined,
    // The Japanese voice spells such a word out, and the Mandarin one takes "cache" for pinyin.
    garblesLatin: base === 'ja' || base === 'cmn',
    rank: PREFERRED.includes(name) ? PREFERRED.indexOf(name) : PREFERRED.length,
  };
}

export const bestFirst = (voices: (Voice & { rank: number })[]): Voice[] => voices.toSorted((a, b) => a.rank - b.rank);
