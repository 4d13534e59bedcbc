import { MAX_SPOKEN_CHARS, MAX_WRITTEN_CHARS } from './limits.ts';
import { withOwnSecrets } from './private/fillers.ts';
import { saySafe } from './speech.ts';
import { showSafe, toSafe } from './written.ts';

/** What a verdict tells of a wait. */
export interface Words {
  tail: string;
  written: string;
}

/** The sentences as one line. The ask comes last, so it is the start that gives way when they are too long. */
export function lastWords(sentences: readonly string[]): Words {
  const safe = sentences.map(toSafe);
  const spoken = saySafe(safe);
  let from = 0;
  while (spoken.slice(from + 1).some(Boolean) && join(spoken.slice(from)).length > MAX_SPOKEN_CHARS) from++;
  const tail = keepEnd(join(spoken.slice(from)), MAX_SPOKEN_CHARS) || 'It is waiting for you.';
  const written = keepEnd(withOwnSecrets(join(safe.slice(from).map(showSafe))), MAX_WRITTEN_CHARS);
  return { tail, written: written || tail };
}

/** Adds a full stop to a heading or list item, because a voice would otherwise run it into the next sentence. */
function join(sentences: readonly string[]): string {
  return sentences
    .filter(Boolean)
    .map((sentence, index, all) => (index < all.length - 1 && /\w$/.test(sentence) ? `${sentence}.` : sentence))
    .join(' ');
}

function keepEnd(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const space = text.indexOf(' ', text.length - maxChars - 1);
  return space === -1 ? text.slice(-maxChars).replace(/^[\udc00-\udfff]/, '') : text.slice(space + 1);
}
