// Articles, prepositions, conjunctions and particles. They join a title's words, and dangle at either end of a name.
const BY_LANGUAGE = {
  en: `a an the and or but nor of to for from with without within in into on onto at by as via per vs versus about after
    before between during across against through over under when while if that which where so than then is are was be
    not its their our my your this these those using how why`,
  de: `der die das den dem des ein eine einen einem einer eines und oder aber für mit ohne von vom zu zum zur im in ins
    an am auf aus bei beim nach vor über unter um durch gegen zwischen als wenn dass nicht`,
  es: `el la los las un una unos unas y e o u de del a al en con sin por para sobre entre desde hasta tras que cuando
    como su sus se`,
  fr: `le la les un une des du de et ou à au aux en dans sur sous avec sans pour par vers entre chez lors après avant
    depuis que qui quand ce cette ces ses sa`,
  it: `il lo la i gli le un uno una e ed o di del dello della dei degli delle a ad al allo alla ai agli alle da dal
    dalla dai in nel nello nella nei negli nelle con su sul sulla sui per tra fra senza dopo che quando`,
  pt: `o a os as um uma e ou de do da dos das em no na nos nas ao aos à às com sem por pelo pela para sobre entre após
    até que quando`,
  pl: 'i a oraz lub albo w we z ze do na o od po pod nad przy przez przed dla bez między podczas gdy że się',
  tr: 've veya ya ile için bir bu şu de da gibi göre ama',
  vi: 'và hoặc của cho với trong trên từ đến để khi các những một vào bằng về ở là bị được',
  ru: 'и или а но в во на с со к ко из от до по за для при без о об у под над через после перед между что чтобы когда не',
  uk: 'і й та або чи але в у на з із зі до від по за для при без про під над через після перед між що щоб коли не',
  ko: '및 또는 그리고 위한 위해 대한 대해 관한 통한 통해',
  ja: 'の に を は が と で へ も や から まで より への での との には ため ための について における および または',
  zh: '的 和 与 與 及 或 并 並 为 為 给 給 在 从 從 到 把 将 將 对 對 向 于 於 中 中的 时 時 以及 关于 關於 对于 對於',
};

const setOf = (words: string) => new Set(words.split(/\s+/));
const JOINING = setOf(Object.values(BY_LANGUAGE).join(' '));

/** Titles are too short to tell their language. These also mean something in English, as in "No results page". */
const MAY_OPEN = setOf('no do pod ai os');
/** As in "Fix sign in" and "Restart the pod". */
const MAY_CLOSE = setOf('in on over through do die pod ai os');

/** A word in capitals is an acronym or a label, as in "Plan A". Only a title's first letter is a capital by habit. */
export function isJoining(word: string, place: { isFirst: boolean; isLast: boolean }): boolean {
  if (!/[\p{L}\p{N}]/u.test(word)) return true;
  if ((place.isFirst ? /^\p{Lu}{2,}$/u : /^\p{Lu}+$/u).test(word)) return false;
  const lower = word.normalize().toLowerCase();
  return JOINING.has(lower) && !(place.isFirst && MAY_OPEN.has(lower)) && !(place.isLast && MAY_CLOSE.has(lower));
}

/** Korean writes a particle as part of its word. Many nouns of two syllables only seem to end in one. */
export const withoutParticle = (text: string) =>
  text.replace(/(?<=[가-힣\w])(?:에서|으로|에|를)$|(?<=[가-힣\w]{2})[을의]$/, '');
