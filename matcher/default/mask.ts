/** Stands for each character of code, a link or a quotation, so that positions in the line still hold. */
export const MASK = '\x01';

const QUOTES = ['""', '„“', '„”', '“”', '«»', '「」', '『』'];

/** Hides a line's code, links, comments, struck text and quotations, because a question in them asks nothing. */
export function mask(line: string, moreQuotes: readonly string[]): string {
  let text = line;
  if (text.includes('`')) text = text.replace(/``.+?``|`[^`]+`/g, hide);
  if (text.includes('](')) text = text.replace(/!?\[[^[\]]*\]\([^()]*\)/g, hide);
  if (text.includes('://') || text.includes('www.')) text = text.replace(/(?:https?:\/\/|www\.)[!-~]*[\w/=#]/g, hide);
  if (text.includes('<!--')) text = hideBetween(text, '<!--', '-->');
  if (text.includes('~~')) text = hideBetween(text, '~~', '~~');
  if (text.includes("?'") || text.includes('?’'))
    text = text.replace(/(?<!\w)['‘]\w(?:[^'‘’]|['’](?=\w))*\?['’]/g, hide);
  for (const pair of moreQuotes.length > 0 ? [...QUOTES, ...moreQuotes] : QUOTES) {
    if (text.includes(pair.charAt(0))) text = hideBetween(text, pair.charAt(0), pair.charAt(1));
  }
  return text;
}

function hide(text: string): string {
  return MASK.repeat(text.length);
}

function hideBetween(line: string, opener: string, closer: string): string {
  let text = '';
  let from = 0;
  for (let open = line.indexOf(opener); open !== -1; open = line.indexOf(opener, from)) {
    const close = line.indexOf(closer, open + opener.length);
    if (close === -1) break;
    const end = close + closer.length;
    const next = line.charAt(end + 1);
    const endsSentence = '.?!'.includes(line.charAt(close - 1)) && line[end] === ' ' && next !== next.toLowerCase();
    text += line.slice(from, open) + MASK.repeat(end - open - 1) + (endsSentence ? '.' : MASK);
    from = end;
  }
  return text + line.slice(from);
}
