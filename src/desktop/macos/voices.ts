import type { Voice } from '../speech/engine.ts';

/** A line of `say -v '?'` is `Eddy (English (US)) en_US  # Hello`. */
const LISTED_VOICE = /^(.+?) +(\S+) +#/gm;
/** These come in many languages, early in the list, and sound like a machine. */
const ELOQUENCE = /^(Eddy|Flo|Grandma|Grandpa|Reed|Rocko|Sandy|Shelley)\b/;
/** Where a language has several regions. The voices of Hong Kong speak Cantonese. */
const MAIN_REGIONS = ['es_ES', 'fr_FR', 'pt_BR', 'zh_CN', 'zh_TW'];

/** The best of each language comes first. */
export function parseVoices(listing: string): Voice[] {
  const ranked = [...listing.matchAll(LISTED_VOICE)].map(([, name = '', locale = '']) => ({
    voice: { name, language: locale.replace(/[-_].*/, '') },
    rank: (MAIN_REGIONS.includes(locale) ? 0 : 2) + Number(ELOQUENCE.test(name)),
  }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ voice }) => voice);
}
