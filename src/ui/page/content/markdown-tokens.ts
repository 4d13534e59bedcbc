// Parsing an agent's Markdown, and telling markup from a path, a sum or a number that only looks like it.
import { Lexer, type Token, type Tokens, type TokensList } from 'marked';

/** The parser's time for one paragraph, heading or cell can grow with the square of its length. */
const LONGEST_RUN = 10_000;
/** The longest real message takes a fraction of this. Thousands of half-quoted lines would take minutes. */
const PATIENCE_MS = 1500;

class BoundedLexer extends Lexer {
  readonly #deadline = performance.now() + PATIENCE_MS;

  override blockTokens(source: string, tokens: Token[] = [], isClipped?: boolean): TokensList {
    if (performance.now() > this.#deadline) throw new RangeError('The text takes too long to parse.');
    return super.blockTokens(source, tokens as TokensList, isClipped) as TokensList;
  }

  override inlineTokens(source: string, tokens: Token[] = []): Token[] {
    if (source.length <= LONGEST_RUN && performance.now() <= this.#deadline) return super.inlineTokens(source, tokens);
    tokens.push({ type: 'text', raw: source, text: source });
    return tokens;
  }
}

/** Undefined for a text that takes too long, or whose nesting overflows the parser's stack. */
export function tokensOf(source: string): Token[] | undefined {
  try {
    return new BoundedLexer({ gfm: true, breaks: true }).lex(source);
  } catch {
    return undefined;
  }
}

/** As in `__init__`, `2*3*4`, a glob or `~5 to 7~`. Emphasis is by asterisks or two tildes, round whole words. */
export function isFalseEmphasis({ type, raw }: Token, before = '', after = ''): boolean {
  if (type !== 'strong' && type !== 'em' && type !== 'del') return false;
  return !/^(\*|~~)(?!\**[./])/.test(raw) || /[\w/\\.)\]=]/.test(before.slice(-1)) || /^([\w/\\(]|\.\w)/.test(after);
}

/** As in `git@example.com:shop.git`, or the end of a database's address. A link to mail has to be marked as one. */
export const isFalseMail = ({ raw, href }: Tokens.Link): boolean => href === `mailto:${raw}`;

/** The parser drops the cells that a row has beyond its header's. */
export function hasSurplusCells({ raw, header }: Tokens.Table): boolean {
  const cellsOf = (row: string) =>
    row
      .trim()
      .replace(/\\\|/g, '')
      .replace(/^\||\|$/g, '')
      .split('|');
  return raw.split('\n').some((row) => cellsOf(row).length > header.length);
}
