// Every repeat below is bounded, anchored, or stops at the next opener, which keeps the time linear.

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal colours begin with the escape character
export const TERMINAL_ESCAPE = /\x1b\[[\d;?]{0,40}[a-z]/gi;
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it removes
const CONTROL = /[\x00-\x1f\x7f-\x9f]/g;
const INVISIBLE = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
const JOINER = /\u200d|\ufe0e|\ufe0f|\u20e3/g;
/** What is left of a character where the text was cut through it. */
const HALF_CHARACTER = /[\ud800-\udfff]/gu;
/** Emoji and symbols, as whole Unicode blocks, because a property class is slow to compile. */
const PICTURE =
  /[©®‼⁉™ℹ〰〽㊗㊙\u2190-\u21ff\u2300-\u23ff\u2460-\u27bf\u2900-\u297f\u2b00-\u2bff]|[\ud83c-\ud83e\udb40][\udc00-\udfff]/g;

const BLOCK_MARKERS = /^(?:\s{0,40}(?:>|(?:#{1,6}|[-*+•]|\d{1,3}[.)]|\[[ xX]\])\s)){1,8}/;
const RULE = /^[\s|:=*_-]*$/;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
export const LINK = /!?\[([^[\]]*)\]\([^()]*\)/g;
const HTML_TAG = /<\/?(?:a|b|br|code|details|div|em|i|img|kbd|p|pre|span|strong|sub|summary|sup)(?:\s[^<>]*)?\/?>/g;

/** The lines that hold prose, without their list and heading markers. Code blocks and armoured keys are left out. */
export function* proseLines(text: string): Generator<string> {
  let closer: string | undefined;
  for (const raw of text.split(/\r\n?|\n/)) {
    const line = printable(raw)
      .replace(BLOCK_MARKERS, '')
      .replace(/^\\(?=#)/, '')
      .trim();
    if (closer) {
      if (line.startsWith(closer)) closer = undefined;
      continue;
    }
    closer = FENCE.exec(line)?.[0];
    if (closer || RULE.test(line)) continue;
    const key = line.indexOf('-----BEGIN');
    if (key !== -1 && !line.includes('-----END', key)) closer = '-----END';
    yield key === -1 ? line : line.slice(0, key);
  }
}

/** A line of prose without its markup and pictures. An arrow between two words leaves a pause. */
export function plainLine(line: string): string {
  if (!/[^ -~]/.test(line)) return withoutInlineMarkup(line);
  const plain = line
    .replace(/(?<=[^\s:,.|]) ?[→⇒] ?(?=\S)/g, ', ')
    .replace(JOINER, '')
    .replace(PICTURE, ' ');
  return withoutInlineMarkup(plain.replace(BLOCK_MARKERS, '').trim());
}

function printable(line: string): string {
  if (!/[^ -~]/.test(line)) return line;
  return line.replace(HALF_CHARACTER, ' ').replace(TERMINAL_ESCAPE, '').replace(CONTROL, ' ').replace(INVISIBLE, '');
}

/** Keeps backticks, which show where a quoted secret ends, and a `|` inside a word, which may be part of a secret. */
function withoutInlineMarkup(line: string): string {
  if (!/[[<*~|]/.test(line)) return line;
  return line
    .replace(LINK, '$1')
    .replace(HTML_TAG, ' ')
    .replace(/\*+|~~/g, '')
    .replace(line.startsWith('|') ? /(?<!\\)\|/g : /(?<!\S)\||\|(?!\S)/g, ' ');
}
