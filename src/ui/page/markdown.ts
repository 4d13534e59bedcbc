// Markdown as DOM nodes. HTML, links and images stay as they were written, so nothing runs and nothing loads.
// So does whatever may be a path, a sum or a number and only looks like markup.
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { type Child, h } from './dom.ts';

type Write = (text: string) => Child[];

/** Beyond this, parsing could hold up the page. */
const LONGEST_PARSED = 60_000;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'", nbsp: '\u00a0' };

const decode = (text: string) => text.replace(/&(amp|lt|gt|quot|#39|nbsp);/g, (all, name) => ENTITIES[name] ?? all);

const plain: Write = (text) => [text];

export const asWritten = (source: string, write = plain): HTMLElement =>
  h('div', { class: 'as-written' }, write(source));

/** `write` turns each piece of text into nodes. */
export function markdown(source: string, write = plain): HTMLElement {
  if (source.length > LONGEST_PARSED) return asWritten(source, write);
  try {
    return h('div', { class: 'markdown' }, render(Lexer.lex(source, { gfm: true, breaks: true }), write));
  } catch {
    // Deep nesting overflows the parser's stack.
    return asWritten(source, write);
  }
}

function render(tokens: Token[], write: Write): Child[] {
  return tokens.flatMap((token, index) =>
    isFalseEmphasis(token, tokens[index - 1]?.raw, tokens[index + 1]?.raw)
      ? write(token.raw)
      : renderToken(token as MarkedToken, write),
  );
}

/** As in `__init__`, `2*3*4`, a glob or `~5 to 7~`. Emphasis is by asterisks or two tildes, round whole words. */
function isFalseEmphasis({ type, raw }: Token, before = '', after = ''): boolean {
  if (type !== 'strong' && type !== 'em' && type !== 'del') return false;
  return !/^(\*|~~)(?!\**[./])/.test(raw) || /[\w/\\.)\]=]/.test(before.slice(-1)) || /^([\w/\\(]|\.\w)/.test(after);
}

function renderToken(token: MarkedToken, write: Write): Child | Child[] {
  switch (token.type) {
    case 'space':
      return undefined;
    case 'text':
      return token.tokens ? render(token.tokens, write) : write(decode(token.text));
    case 'escape':
      return write(token.raw);
    case 'paragraph':
      return h('p', {}, render(token.tokens, write));
    case 'heading':
      return h(token.depth <= 2 ? 'h3' : 'h4', {}, render(token.tokens, write));
    case 'strong':
    case 'em':
    case 'del':
    case 'blockquote':
      return h(token.type, {}, render(token.tokens, write));
    case 'br':
    case 'hr':
      return h(token.type);
    case 'codespan':
      return h('code', {}, write(token.text));
    case 'code':
      return h('pre', {}, token.lang && h('span', { class: 'language' }, write(token.lang)), write(token.text));
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'list':
      return h(
        token.ordered ? 'ol' : 'ul',
        {},
        token.items.map((item) => listItem(item, write)),
      );
    case 'table':
      return hasSurplusCells(token) ? asWritten(token.raw, write) : table(token, write);
    case 'link':
    case 'image':
      return h('span', { class: 'address' }, write(token.raw));
    default:
      return h('span', { class: 'as-written' }, write(token.raw));
  }
}

/** An item keeps its own number or sign. A browser would count 1, 3, 7 as 1, 2, 3, and draw + and - alike. */
function listItem({ raw, tokens }: Tokens.ListItem, write: Write): HTMLElement {
  const marker = /\d+[.)]|[-+*]/.exec(raw)?.[0];
  return h('li', {}, h('span', { class: 'marker' }, marker), ' ', h('div', {}, render(tokens, write)));
}

/** The parser drops the cells that a row has beyond its header's. */
function hasSurplusCells({ raw, header }: Tokens.Table): boolean {
  const cellsOf = (row: string) =>
    row
      .trim()
      .replace(/\\\|/g, '')
      .replace(/^\||\|$/g, '')
      .split('|');
  return raw.split('\n').some((row) => cellsOf(row).length > header.length);
}

function table(token: Tokens.Table, write: Write): HTMLElement {
  const row = (cells: Tokens.TableCell[]) =>
    h(
      'tr',
      {},
      cells.map((cell) => h(cell.header ? 'th' : 'td', { class: cell.align ?? undefined }, render(cell.tokens, write))),
    );
  return h('table', {}, h('thead', {}, row(token.header)), h('tbody', {}, token.rows.map(row)));
}
