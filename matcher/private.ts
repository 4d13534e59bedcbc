// Hides secrets before text is spoken, logged or pushed. private/ finds them by name, shape or place in a command.
import { commandSecrets } from './private/commands.ts';
import { shapedSecrets } from './private/keys.ts';
import { namedSecrets } from './private/named.ts';
import { HIDDEN, replaceSpans } from './private/spans.ts';

/** Direction controls reorder what is read, and the marks with no width could split a secret's name. */
const INVISIBLE = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;

/**
 * The text as it may be spoken, shown in passing, logged or pushed: with "a secret" for each secret, and no direction
 * override. Any other text comes back unchanged. Takes time linear in the text.
 * Call it before a text is cut or joined to another, since a secret is known by the words beside it.
 */
export function forOthers(text: string): string {
  if (!text) return text;
  const rest = hideAnnouncedSecrets(text.replace(INVISIBLE, ''));
  return replaceSpans(rest, shapedSecrets(rest), () => HIDDEN);
}

/** The part of `forOthers` that goes by the words beside a secret. Speech has words of its own for links and hashes. */
export function hideAnnouncedSecrets(text: string): string {
  const spans = [...namedSecrets(text), ...commandSecrets(text)];
  return replaceSpans(text, spans, (_secret, before) => (/[\s"'`]/.test(before) ? HIDDEN : ` ${HIDDEN}`));
}

/** Empties a quoted secret with a sentence break in it. Split from the name, its second half would be spoken. */
export function withUnsplitSecrets(line: string): string {
  if (!/["'`]/.test(line)) return line;
  return replaceSpans(line, namedSecrets(line), (secret) =>
    /^["'`]/.test(secret) && /[.?!]\S{0,9}\s/.test(secret) ? `${secret[0]}…${secret[0]}` : secret,
  );
}
