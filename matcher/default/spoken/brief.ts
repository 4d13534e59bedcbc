// Shortens what is added to a question. The question itself is never shortened here.
import { JOINING_WORDS } from '../../languages/en.ts';
import { charsWithin, speakingLength } from '../../speech/length.ts';
import { saySafe } from '../../speech.ts';

/** A shorter start names nothing, so a sentence is not cut there. */
const LEAST_LENGTH = 12;
/** A few more words cost less than a sentence that breaks off. */
const SLACK = 1.2;
/** A bracket after a label, as in "B (nightly sync)", is no aside: it says what the label means. */
const ASIDE = /(?<!\s[A-H]|#\d{1,6})(?: \([^()]{3,}\)|（[^（）]*）)/g;
const EXPLANATION = / [-–—] |—|(?<=.{18})[:;] |[：；]/g;
/** The share of its room that a text must fill, if it is cut before a clause. */
const LEAST_CLAUSE_SHARE = 0.55;
/** The same for a sentence that is cut before its explanation. A short start, such as "The fix", only announces it. */
const LEAST_STATEMENT_SHARE = 0.55;
/** Options inside a sentence, as in "(a) wait, or (b) retry". */
const INLINE_LABEL = / (?=\([a-d1-4]\) )/;

/** Only a text with a long word can shrink by being said. */
export const lengthOf = (safe: string) =>
  speakingLength(/[!-~]{20}/.test(safe) ? (saySafe([safe], 'en')[0] ?? '') : safe);

/** A sentence within that length. Options inside it share the room. */
export function brief(safe: string, room: number): string {
  const parts = lengthOf(safe) > room && safe.includes(') ') ? safe.split(INLINE_LABEL) : [];
  const isSeries = parts.slice(1).every((part, index) => ['abcd'[index], '1234'[index]].includes(part[1]));
  if (parts.length < 3 || !isSeries) return cut(safe, room, LEAST_STATEMENT_SHARE);
  return parts
    .map((part, index) => (index === 0 && lengthOf(part) < room / 3 ? part : briefName(part, room / parts.length)))
    .join(' ');
}

/** An option's name within that length. */
export const briefName = (safe: string, room: number) => cut(safe, room, 0);

/** The text whole, without its asides, up to its explanation, up to a clause, or else up to a word. */
function cut(safe: string, room: number, leastShare: number): string {
  const whole = safe.replace(/^\[[A-Z]{2,7}\] /, '').replace(/(?:, like|, such as)?[:：]$/, '');
  if (lengthOf(whole) <= room) return whole;
  const text = whole.replace(ASIDE, '');
  if (lengthOf(text) <= room * SLACK) return text;
  const reach = reachOf(text, room * SLACK);
  const upTo = (pattern: RegExp, share: number) => {
    const starts = Array.from(text.slice(0, reach + 10).matchAll(pattern), ({ index }) => text.slice(0, index));
    const start = starts.findLast((each) => each.length <= reach && isClosed(each));
    return start && lengthOf(start) >= Math.max(LEAST_LENGTH, room * share) ? start : undefined;
  };
  const statement = upTo(EXPLANATION, leastShare);
  if (statement) return statement;
  const start = upTo(new RegExp(`, |[，、]| (?:${JOINING_WORDS}) `, 'g'), LEAST_CLAUSE_SHARE) ?? upToWord(text, reach);
  return `${withoutLooseEnd(start)}…`;
}

/** A text that ends on a small word or a mark sounds broken off. */
function withoutLooseEnd(text: string): string {
  const small = new RegExp(
    `(?: (?:[a-z]{1,2}|the|are|its|not|can|will|${JOINING_WORDS}|[^\\w\\u00c0-\\uffff]+)){1,3}$`,
  );
  return text.replace(small, '').replace(/[,:;]$/, '');
}

/** How many characters fit, given that paths and links shrink. */
function reachOf(text: string, room: number): number {
  let left = room;
  let at = 0;
  for (const word of text.split(' ')) {
    const length = lengthOf(word);
    if (length > left) return at + (/[\u3040-\u9fff]/.test(word) ? charsWithin(word, left) : 0);
    left -= length + 1;
    at += word.length + 1;
  }
  return text.length;
}

/** Whether the text ends outside code and brackets. */
export const isClosed = (text: string) =>
  text.split('`').length % 2 === 1 &&
  ['[]', '()', '（）'].every((pair) => text.lastIndexOf(pair.charAt(0)) <= text.lastIndexOf(pair.charAt(1)));

/** No word is cut through, since half of a key no longer looks like one. */
function upToWord(text: string, reach: number): string {
  let end = reach;
  while (
    end > 0 &&
    /[!-~\u00c0-\u058f\udc00-\udfff]/.test(text.charAt(end)) &&
    /[^ \u3000-\u9fff]/.test(text.charAt(end - 1))
  )
    end--;
  return text.slice(0, end).trimEnd() || (text.split(' ')[0] ?? '');
}
