/** How long a text takes to say, counted in Latin letters. A voice says about 18 of those in a second. */
export function speakingLength(text: string): number {
  let length = 0;
  for (let at = 0; at < text.length; at++) length += weightOf(text.charCodeAt(at));
  return length;
}

/** How many of the text's characters can be said in that length. */
export function charsWithin(text: string, length: number): number {
  let at = 0;
  for (let left = length; at < text.length; at++) {
    left -= weightOf(text.charCodeAt(at));
    if (left < 0) break;
  }
  return at;
}

/** A kana is a short syllable, and a Han or Hangul character a full one. */
function weightOf(code: number): number {
  if (code < 0x3040 || code >= 0xd800) return 1;
  return code < 0x3100 ? 2 : 3;
}
