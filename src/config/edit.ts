// Changes one setting in config.json, and no other byte of it.
import { type Node, stripComments } from 'jsonc-parser';
import { errorMessage } from '../system/files.ts';
import { endOf, indentAt, lineEndOf, withoutBom } from '../system/json-text.ts';
import type { Paths } from '../system/paths.ts';
import { readUserFile, replaceUserFile } from '../system/user-file.ts';
import { parseDocument, readConfigText } from './document.ts';
import { listEntries, treeOf } from './entries.ts';
import { checkValues } from './schema.ts';

/** Such as `['alerts', 'finished']` or `'alerts.finished'`. */
export type KeyPath = string | readonly string[];

const keysOf = (keyPath: KeyPath) => (typeof keyPath === 'string' ? keyPath.split('.') : keyPath);

/** Throws, with the file left as it is, when it is broken or the value is wrong. */
export function setConfigValue(paths: Paths, keyPath: KeyPath, value: unknown): void {
  const { before, after } = previewConfigValue(paths, keyPath, value);
  if (after !== before) replaceUserFile(paths.configFile, after);
}

/** The file's text now, and as `setConfigValue` would leave it. Throws as that does. */
export function previewConfigValue(paths: Paths, keyPath: KeyPath, value: unknown): { before: string; after: string } {
  try {
    checkValues(parseDocument(readConfigText(paths.configFile)).values);
    const before = readUserFile(paths.configFile) ?? '';
    const after = withValue(before, keysOf(keyPath), value);
    checkValues(parseDocument(withoutBom(after)).values);
    return { before, after };
  } catch (cause) {
    throw new Error(`${paths.configFile}: ${errorMessage(cause)}. The file was left as it is.`, { cause });
  }
}

/** The plain value that the person wrote for a key, with no default in its place. */
export function writtenConfigValue(paths: Paths, keyPath: KeyPath): unknown {
  const key = keysOf(keyPath).join('.');
  const entries = listEntries(treeOf(readConfigText(paths.configFile)));
  return entries.find((entry) => entry.key === key)?.node.value ?? undefined;
}

function withValue(text: string, keys: readonly string[], value: unknown): string {
  const lineEnd = lineEndOf(text);
  const tree = treeOf(text);
  if (!tree) {
    const gap = /[^\r\n\uFEFF]$/.test(text) ? lineEnd : '';
    return withValue(`${text}${gap}{${lineEnd}}${lineEnd}`, keys, value);
  }
  const entries = listEntries(tree).filter(({ kind }) => kind !== 'unknown');
  const replace = (each: string, node: Node, rest: readonly string[]) =>
    each.slice(0, node.offset) + valueText(rest, value) + each.slice(endOf(node));
  const nodesOf = (path: readonly string[]) =>
    entries.filter(({ key }) => key === path.join('.')).map(({ node }) => node);
  // A setting may be there more than once. The last goes first, which keeps the other offsets true.
  const written = nodesOf(keys);
  if (written.length > 0) return written.reduceRight((each, node) => replace(each, node, []), text);
  let depth = keys.length - 1;
  while (depth > 0 && nodesOf(keys.slice(0, depth)).length === 0) depth--;
  const [section, rest] = [nodesOf(keys.slice(0, depth)).at(-1) ?? tree, keys.slice(depth)];
  if (section.type !== 'object') return replace(text, section, rest);
  return addProperty(text, section, propertyText(rest, value), lineEnd);
}

function valueText(keys: readonly string[], value: unknown): string {
  return keys.length > 0 ? `{ ${propertyText(keys, value)} }` : JSON.stringify(value);
}

function propertyText([key, ...inner]: readonly string[], value: unknown): string {
  return `${JSON.stringify(key)}: ${valueText(inner, value)}`;
}

/** It goes after the object's last comment, so that each comment stays beside what it is about. */
function addProperty(text: string, object: Node, property: string, lineEnd: string): string {
  const last = object.children?.at(-1);
  const from = last ? endOf(last) : object.offset + 1;
  const brace = endOf(object) - 1;
  const tail = text.slice(from, brace).trimEnd();
  const space = text.slice(from + tail.length, brace);
  const hasTrailingComma = stripComments(tail).includes(',');
  const head = text.slice(0, from) + (last && !hasTrailingComma ? ',' : '') + tail;
  const addition = property + (hasTrailingComma ? ',' : '');
  const closingLine = space.search(/[\r\n]/);
  if (closingLine < 0) return `${head} ${addition}${last ? space : ' '}${text.slice(brace)}`;
  const indent = (last && indentAt(text, last.offset)) || `${indentAt(text, brace)}  `;
  return (
    head + space.slice(0, closingLine) + lineEnd + indent + addition + text.slice(from + tail.length + closingLine)
  );
}
