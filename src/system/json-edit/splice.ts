// Edits that leave every other byte alone, and that undo each other exactly.
// jsonc-parser's `modify` does neither: it reformats neighbours, and corrupts a one-line array when its last item goes.
import type { Node } from 'jsonc-parser';
import { endOf, indentAt, lineBefore, lineEndOf } from '../json-text.ts';

const replace = (text: string, from: number, to: number, insert = '') => text.slice(0, from) + insert + text.slice(to);

export const interiorOf = (text: string, container: Node) => text.slice(container.offset + 1, endOf(container) - 1);

export function replaceInterior(text: string, container: Node, interior: string): string {
  return replace(text, container.offset + 1, endOf(container) - 1, interior);
}

/** Adds a last item to an array or, given a key, a last property to an object, laid out like its neighbours. */
export function append(text: string, container: Node, value: unknown, key?: string): string {
  const lineEnd = lineEndOf(text);
  const unit = /[\r\n]([ \t]+)"/.exec(text)?.[1] ?? '  ';
  const label = key === undefined ? '' : `${JSON.stringify(key)}: `;
  const onOwnLine = (indent: string) =>
    `\n${label}${JSON.stringify(value, null, unit)}`.replaceAll('\n', lineEnd + indent);
  const inline = label + JSON.stringify(value);

  const last = container.children?.at(-1);
  if (last) {
    const addition = startsLine(text, last) ? onOwnLine(indentAt(text, last.offset)) : ` ${inline}`;
    return replace(text, endOf(last), endOf(last), `,${addition}`);
  }
  const member = memberOf(container);
  if (member.parent && !startsLine(text, member)) return replaceInterior(text, container, inline);
  const indent = indentAt(text, container.offset);
  return replaceInterior(text, container, onOwnLine(indent + unit) + lineEnd + indent);
}

/** Takes a value out of its array or object, with its key and one comma. */
export function remove(text: string, value: Node): string {
  const member = memberOf(value);
  const container = member.parent;
  if (!container?.children) throw new Error('The top-level value cannot be removed.');
  const index = container.children.indexOf(member);
  const previous = container.children[index - 1];
  const next = container.children[index + 1];
  if (previous) return replace(text, endOf(previous), endOf(member));
  return next ? replace(text, member.offset, next.offset) : replaceInterior(text, container, '');
}

const memberOf = (value: Node) => (value.parent?.type === 'property' ? value.parent : value);

const startsLine = (text: string, node: Node) => lineBefore(text, node.offset).trim() === '';
