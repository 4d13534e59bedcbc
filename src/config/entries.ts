// Which setting each property of config.json stands for, however its key is spelt or nested.
import { type Node, type ParseError, parseTree } from 'jsonc-parser';
import { isObject, type JsonObject } from '../system/json.ts';
import { withBomBlanked } from '../system/json-edit/text.ts';
import { DEFAULT_DOCUMENT } from './defaults.ts';

interface ConfigEntry {
  /** Dotted. In its documented spelling, unless it is unknown. */
  key: string;
  kind: 'section' | 'setting' | 'unknown';
  node: Node;
}

/** Parses JSON with comments. A mistake is added to `errors`, and the parser reads on as far as it can. */
export const treeOf = (text: string, errors: ParseError[] = []) =>
  parseTree(withBomBlanked(text), errors, { allowTrailingComma: true, allowEmptyContent: true });

/** Keys that differ only in letter case or separators are one key. */
const fold = (key: string) => key.toLowerCase().replace(/[-_ ]/g, '');

export function propertiesOf(object: Node | undefined): [string, Node][] {
  if (object?.type !== 'object') return [];
  return (object.children ?? []).flatMap(({ children: [name, node] = [] }) => (node ? [[name?.value, node]] : []));
}

/** In file order, repeats included. A section comes before what is in it. */
export function listEntries(
  object: Node | undefined,
  within = '',
  known: JsonObject = DEFAULT_DOCUMENT,
): ConfigEntry[] {
  return propertiesOf(object).flatMap(([written, node]): ConfigEntry[] => {
    const names: string[] = [];
    let inner: unknown = known;
    for (const part of written.split('.')) {
      const section = isObject(inner) ? inner : {};
      const name = Object.hasOwn(section, part) ? part : Object.keys(section).find((each) => fold(each) === fold(part));
      if (name === undefined) return [{ key: within + written, kind: 'unknown', node }];
      names.push(name);
      inner = section[name];
    }
    const key = within + names.join('.');
    if (!isObject(inner)) return [{ key, kind: 'setting', node }];
    return [{ key, kind: 'section', node }, ...listEntries(node, `${key}.`, inner)];
  });
}

/** The settings that an unknown key may have been meant for: those of the same name, in another section. */
export function namesakesOf(key: string, within = '', known: JsonObject = DEFAULT_DOCUMENT): string[] {
  const wanted = fold(key.slice(key.lastIndexOf('.') + 1));
  return Object.entries(known).flatMap(([name, inner]) => [
    ...(fold(name) === wanted ? [within + name] : []),
    ...(isObject(inner) ? namesakesOf(key, `${within}${name}.`, inner) : []),
  ]);
}

/** A copy of `values` with one dotted key set. */
export function withSetting(values: JsonObject, key: string, value: unknown): JsonObject {
  const [name = '', ...rest] = key.split('.');
  const inner = values[name];
  return {
    ...values,
    [name]: rest.length > 0 ? withSetting(isObject(inner) ? inner : {}, rest.join('.'), value) : value,
  };
}
