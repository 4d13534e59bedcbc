// The `language` setting. The hook must not import this, since it brings every translation along.
import { enWords } from '../../matcher/languages/en.ts';
import { OWN_WORDS } from '../../matcher/languages/index.ts';
import type { OwnWords } from '../../matcher/languages/own-words.ts';

export const LANGUAGE_CODES = OWN_WORDS.map(({ code }) => code).sort();

/** The code in "es", "pt-BR" or a locale such as "zh_CN.UTF-8". Undefined for a language that we have no words in. */
export function parseLanguage(tag: string): string | undefined {
  const code = /^([a-z]{2})(?:[-_.@][\w.@-]+)?$/.exec(tag.trim().toLowerCase())?.[1];
  return LANGUAGE_CODES.find((known) => known === code);
}

export function ownWords({ language }: { language?: string }): OwnWords {
  return OWN_WORDS.find(({ code }) => code === language) ?? enWords;
}
