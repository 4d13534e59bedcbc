// The words that stand in for what is not said, in the language of the sentence around them.
import { enSpeech } from '../languages/en.ts';
import { SPEECH_WORDS } from '../languages/index.ts';
import { languageOf } from '../languages/language-of.ts';
import type { Fillers } from '../languages/speech-words.ts';
import { HIDDEN } from './spans.ts';

export const fillersOf = (language: string): Fillers => (SPEECH_WORDS[language] ?? enSpeech).fillers;

/** Whether the words for a hidden secret stand at that place, in any language. They are not hidden a second time. */
export function isHiddenAt(text: string, at: number): boolean {
  if (text.startsWith(HIDDEN, at)) return true;
  return Object.values(SPEECH_WORDS).some(
    ({ fillers: { secret } }) =>
      text.startsWith(secret, at) && !/[\w!#-&*+/=@^~-]/.test(text.charAt(at + secret.length)),
  );
}

/** The text with each "a secret" in that language, or else in the text's own. */
export function withOwnSecrets(text: string, language?: string): string {
  if (!text.includes(HIDDEN)) return text;
  return text.replace(/\ba secret(?![a-z\u00c0-\u024f])/g, fillersOf(language ?? languageOf(text)).secret);
}
