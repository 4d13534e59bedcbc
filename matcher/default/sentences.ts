import type { Language } from '../languages/types.ts';
import { withUnsplitSecrets } from '../private.ts';
import type { Block } from './blocks.ts';
import { mask } from './mask.ts';

export interface Sentence {
  /** As written. */
  text: string;
  /** With code, links and quotations hidden. */
  masked: string;
  kind: Block['kind'];
  /** Sentences of one paragraph or list item share this number. */
  block: number;
  /** Its question mark, if it ends in one. */
  mark?: string;
  /** It ends in a colon. */
  leadsOn: boolean;
}

interface Punctuation {
  ends: RegExp;
  questionMarks: string;
  quotes: string[];
  abbreviations: string[];
}

export function splitSentences(blocks: readonly Block[], languages: readonly Language[]): Sentence[] {
  const questionMarks = `?？${languages.map((language) => language.questionMarks ?? '').join('')}`;
  const stops = `.!。！${languages.map((language) => language.fullStops ?? '').join('')}`;
  const punctuation = {
    ends: new RegExp(`[${questionMarks}${stops}]+[*_)）"'”’\\]]*`, 'g'),
    questionMarks,
    quotes: languages.flatMap((language) => language.quotes ?? []),
    abbreviations: languages.flatMap((language) => language.abbreviations ?? []),
  };
  const sentences: Sentence[] = [];
  blocks.forEach(({ text: line, kind }, block) => {
    const text = withUnsplitSecrets(line);
    const masked = kind === 'shown' ? '' : mask(text, punctuation.quotes);
    let from = 0;
    const add = (to: number, mark?: string) => {
      const written = text.slice(from, to).trim();
      const said = masked.slice(from, to).trim();
      const last = said.slice(-4).replaceAll('*', '').slice(-1);
      if (written)
        sentences.push({ text: written, masked: said, kind, block, mark, leadsOn: last === ':' || last === '：' });
      from = to;
    };
    const { ends } = punctuation;
    for (let end = ends.exec(masked); end; end = ends.exec(masked)) {
      if (!endsSentence(masked, end.index, ends.lastIndex, punctuation)) continue;
      add(ends.lastIndex, findMark(end[0], questionMarks));
    }
    add(text.length);
  });
  return sentences;
}

function findMark(end: string, questionMarks: string): string | undefined {
  for (const char of end) if (questionMarks.includes(char)) return char;
  return undefined;
}

function endsSentence(text: string, at: number, end: number, { abbreviations }: Punctuation): boolean {
  if (text.charCodeAt(at) > 0x7f) return true;
  // Chinese, Japanese and emoji may follow with no space.
  if (end < text.length && text.charCodeAt(end) < 0x2000 && text.charAt(end).trim()) return false;
  let start = text.lastIndexOf(' ', at) + 1;
  while (start < at && '(*_'.includes(text.charAt(start))) start++;
  const word = text.slice(start, at);
  const next = text.charAt(end + 1);
  const goesOn = next !== next.toUpperCase();
  // A mark after a space may be an operator (`a ? b : c`) or a key's name. French also ends its sentences that way.
  if (!word)
    return at > 0 && !goesOn && (end === text.length || !text.includes(' : ', end) || next !== next.toLowerCase());
  if (text[end - 1] === ')' && goesOn) return false;
  if (text[at] !== '.' || end === text.length) return true;
  if (text[at + 1] === '.' || word === 'etc') return !goesOn;
  if (word.length === 1 && goesOn) return false;
  const isNumbering = word.length <= 2 && at <= 4 && /^(?:\d+|[A-F])$/.test(word);
  const isInitials = word.length === 3 && word[1] === '.' && Number.isNaN(Number(word));
  return !isNumbering && !isInitials && !abbreviations.includes(word.toLowerCase());
}
