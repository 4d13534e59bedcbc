// Changes settings in config.json, and no other byte of it.

import type { Node } from 'jsonc-parser';
import { errorMessage } from '../system/files.ts';
import { cut, setBelow } from '../system/json-edit/splice.ts';
import { lineEndOf, withoutBom } from '../system/json-edit/text.ts';
import type { Paths } from '../system/paths.ts';
import { readUserFile, replaceUserFile } from '../system/user-file.ts';
import { parseDocument, readConfigText } from './document.ts';
import { listEntries, propertiesOf, treeOf } from './entries.ts';
import { checkValues } from './schema.ts';

/** Such as `['alerts', 'finished']` or `'alerts.finished'`. */
type KeyPath = string | readonly string[];

const keysOf = (keyPath: KeyPath) => (typeof keyPath === 'string' ? keyPath.split('.') : keyPath);

/** Undefined deletes the key. Throws, with the file left as it is, when it is broken or the value is wrong. */
export function setConfigValue(paths: Paths, keyPath: KeyPath, value: unknown): void {
  const { before, after } = previewConfigValue(paths, keyPath, value);
  if (after !== before) replaceUserFile(paths.configFile, after);
}

/** As `setConfigValue`, in one write, so that no reader sees some of them without the rest. */
export function setConfigValues(paths: Paths, values: Record<string, unknown>): void {
  const { before, after } = preview(paths, Object.entries(values));
  if (after !== before) replaceUserFile(paths.configFile, after);
}

/** The file's text now, and as `setConfigValue` would leave it. Throws as that does. */
export function previewConfigValue(paths: Paths, keyPath: KeyPath, value: unknown) {
  return preview(paths, [[keyPath, value]]);
}

function preview(paths: Paths, values: [KeyPath, unknown][]): { before: string; after: string } {
  try {
    checkValues(parseDocument(readConfigText(paths.configFile)).values);
    const before = readUserFile(paths.configFile) ?? '';
    const after = values.reduce((text, [keyPath, value]) => withValue(text, keysOf(keyPath), value), before);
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
  if (value === undefined) return without(text, keys);
  const tree = treeOf(text);
  if (!tree) {
    const lineEnd = lineEndOf(text);
    const gap = /[^\r\n\uFEFF]$/.test(text) ? lineEnd : '';
    return withValue(`${text}${gap}{${lineEnd}}${lineEnd}`, keys, value);
  }
  const nodesOf = (path: readonly string[]) => nodesAt(tree, path);
  // A setting may be written more than once. The last is replaced first, so that the earlier offsets stay valid.
  const written = nodesOf(keys);
  if (written.length > 0) return written.reduceRight((each, node) => setBelow(each, node, [], value), text);
  let depth = keys.length - 1;
  while (depth > 0 && nodesOf(keys.slice(0, depth)).length === 0) depth--;
  return setBelow(text, nodesOf(keys.slice(0, depth)).at(-1) ?? tree, keys.slice(depth), value);
}

function without(text: string, keys: readonly string[]): string {
  const node = nodesAt(treeOf(text), keys).at(-1);
  return node ? without(cut(text, node), keys) : text;
}

/** Below a setting, such as `links`, the keys are the person's own words and count only as they are written. */
function nodesAt(tree: Node | undefined, keys: readonly string[]): Node[] {
  const entries = listEntries(tree).filter(({ key, kind }) => kind !== 'unknown' && key === keys.join('.'));
  if (entries.length > 0 || keys.length < 2) return entries.map(({ node }) => node);
  const properties = nodesAt(tree, keys.slice(0, -1)).flatMap(propertiesOf);
  return properties.flatMap(([name, node]) => (name === keys.at(-1) ? [node] : []));
}
