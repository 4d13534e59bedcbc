import { MAX_SPOKEN_CHARS } from './limits.ts';
import { toSpeech } from './speech.ts';

/** The sentences as one spoken line. The ask comes last, so it is the start that gives way when they are too long. */
export function spokenTail(sentences: readonly string[]): string {
  const spoken = sentences.map((sentence) => toSpeech(sentence, Number.POSITIVE_INFINITY)).filter(Boolean);
  while (spoken.length > 1 && join(spoken).length > MAX_SPOKEN_CHARS) spoken.shift();
  return keepEnd(join(spoken)) || 'It is waiting for you.';
}

/** Adds a full stop to a heading or list item, because a voice would otherwise run it into the next sentence. */
function join(sentences: readonly string[]): string {
  return sentences
    .map((sentence, index) => (index < sentences.length - 1 && /\w$/.test(sentence) ? `${sentence}.` : sentence))
    .join(' ');
}

function keepEnd(text: string): string {
  if (text.length <= MAX_SPOKEN_CHARS) return text;
  const space = text.indexOf(' ', text.length - MAX_SPOKEN_CHARS - 1);
  return space === -1 ? text.slice(-MAX_SPOKEN_CHARS).replace(/^[\udc00-\udfff]/, '') : text.slice(space + 1);
}
