// A quick guess at a language, for the hook. `identify.ts` is surer, but it loads every table and slow patterns.
import { SPEECH_WORDS } from './index.ts';

const SAMPLE_CHARS = 1000;

/** The language of a sentence or two, which is English unless more speaks for another. */
export function languageOf(text: string): string {
  const prose = text
    .slice(-SAMPLE_CHARS)
    .replace(/`[^`]*`/g, ' ')
    .replace(/[!-~]+/g, (word) => (/[/\\]/.test(word) ? ' ' : word))
    .toLowerCase();
  const words = prose.match(/[a-z¿¡\u00c0-\u024f\u1e00-\u1eff]+/g) ?? [];
  let [best, most] = ['en', 0];
  for (const [code, { latin }] of Object.entries(SPEECH_WORDS)) {
    if (!latin) continue;
    const [common, letters] = [latin.words.split(' '), [...latin.letters]];
    const count = words.filter((word) => common.includes(word) || letters.some((each) => word.includes(each))).length;
    if (count > most) [best, most] = [code, count];
  }
  if (!/[\u0400-\ud7ff]/.test(prose)) return best;
  const count = (pattern: RegExp) => prose.match(pattern)?.length ?? 0;
  if (count(/[\u0400-\u04ff]+/g) > most) return /[іїєґ]/.test(prose) ? 'uk' : 'ru';
  if (count(/[\u3041-\u30ff\u4e00-\u9fff\uac00-\ud7a3]/g) <= 2 * most) return best;
  return /[\uac00-\ud7a3]/.test(prose) ? 'ko' : /[\u3041-\u30ff]/.test(prose) ? 'ja' : 'zh';
}
