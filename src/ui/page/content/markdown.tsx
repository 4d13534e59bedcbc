// An agent's Markdown. HTML and images stay as they were written, so nothing runs and nothing loads.
import { decodeHTMLStrict } from 'entities/decode';
import type { MarkedToken, Token, Tokens } from 'marked';
import { type ComponentChildren, h } from 'preact';
import { useMemo } from 'preact/hooks';
import { namesAddress, openableAddress } from '../../../core/links.ts';
import { hasLostStart } from '../../../core/long-message.ts';
import { Link } from './markdown-link.tsx';
import { hasSurplusCells, isFalseEmphasis, isFalseMail, tokensOf } from './markdown-tokens.ts';
import { reveal } from './reveal.tsx';

/** Draws a piece of text. */
type Write = (text: string) => ComponentChildren;

/** A longer cell of a table may wrap between its words. */
const LONGEST_UNWRAPPED_CELL = 24;

const plain: Write = (text) => text;

export function AsWritten({ source }: { source: string }) {
  return <div class="as-written">{source}</div>;
}

export function Markdown({ source, revealHidden }: { source: string; revealHidden?: boolean }) {
  return useMemo(() => {
    const write = revealHidden ? reveal : plain;
    const tokens = hasLostStart(source) ? undefined : tokensOf(source);
    return tokens ? <div class="markdown">{draw(tokens, write)}</div> : <div class="as-written">{write(source)}</div>;
  }, [source, revealHidden]);
}

function draw(tokens: Token[], write: Write): ComponentChildren {
  return tokens.map((token, index) =>
    isFalseEmphasis(token, tokens[index - 1]?.raw, tokens[index + 1]?.raw)
      ? write(token.raw)
      : drawToken(token as MarkedToken, write),
  );
}

function drawToken(token: MarkedToken, write: Write): ComponentChildren {
  switch (token.type) {
    case 'space':
      return undefined;
    case 'text':
      return token.tokens ? draw(token.tokens, write) : write(decodeHTMLStrict(token.raw));
    case 'escape':
      return write(token.raw);
    case 'paragraph':
      return <p>{draw(token.tokens, write)}</p>;
    case 'heading':
      return h(token.depth <= 2 ? 'h3' : 'h4', {}, draw(token.tokens, write));
    case 'strong':
    case 'em':
    case 'del':
    case 'blockquote':
      return h(token.type, {}, draw(token.tokens, write));
    case 'br':
    case 'hr':
      return h(token.type, {});
    case 'codespan':
      return <code>{write(token.text)}</code>;
    case 'code':
      return (
        <pre>
          {token.lang && <span class="language">{write(token.lang)}</span>}
          {write(token.text)}
        </pre>
      );
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'list':
      return h(
        token.ordered ? 'ol' : 'ul',
        {},
        token.items.map((item) => listItem(item, write)),
      );
    case 'table':
      return hasSurplusCells(token) ? <div class="as-written">{write(token.raw)}</div> : table(token, write);
    case 'link':
      return link(token, write);
    default:
      return <span class="as-written">{write(token.raw)}</span>;
  }
}

/** An item keeps its own number or sign. A browser would count 1, 3, 7 as 1, 2, 3, and draw + and - alike. */
function listItem({ raw, tokens }: Tokens.ListItem, write: Write) {
  return (
    <li>
      <span class="marker">{/\d+[.)]|[-+*]/.exec(raw)?.[0]}</span> <div>{draw(tokens, write)}</div>
    </li>
  );
}

function link(token: Tokens.Link, write: Write): ComponentChildren {
  const { raw, href, text, title, tokens } = token;
  const isBare = !raw.startsWith('[');
  const address = isFalseMail(token) ? undefined : openableAddress(isBare ? href : decodeHTMLStrict(href));
  if (!address) return write(raw);
  const unsaid = [!namesAddress(text, address) && address, title].filter(Boolean).join(' ');
  return (
    <>
      <Link address={address}>{isBare ? write(text) : draw(tokens, write)}</Link>
      {unsaid && <span class="address"> ({write(unsaid)})</span>}
    </>
  );
}

function table({ header, rows }: Tokens.Table, write: Write) {
  // A browser also breaks a line at a hyphen or a slash, as in a date or a path.
  const writeWords: Write = (text) =>
    text
      .split(/(\s+)/)
      .map((word) => (/[-‐–/?!|]/.test(word) ? <span class="unbroken">{write(word)}</span> : write(word)));
  const cell = ({ header, align, text, tokens }: Tokens.TableCell) => {
    const wraps = text.length > LONGEST_UNWRAPPED_CELL;
    const look = `${wraps ? 'wraps' : 'unbroken'} ${align ?? ''}`;
    return h(header && text ? 'th' : 'td', { class: look }, draw(tokens, wraps ? writeWords : write));
  };
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls has to take the keyboard
    <figure class="table" aria-label="Table" tabIndex={0}>
      <table>
        <thead>
          <tr>{header.map(cell)}</tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr>{cells.map(cell)}</tr>
          ))}
        </tbody>
      </table>
    </figure>
  );
}
