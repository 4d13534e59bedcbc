import { getNodeValue, type Node, type ParseError } from 'jsonc-parser';
import { isUtf8Text, readStart } from '../system/files.ts';
import type { JsonObject } from '../system/json.ts';
import { describePosition, syntaxFault } from '../system/json-edit/text.ts';
import { whyMissing } from '../system/missing-file.ts';
import { DEFAULT_DOCUMENT } from './defaults.ts';
import { listEntries, propertiesOf, treeOf, withSetting } from './entries.ts';

export const MAX_CONFIG_BYTES = 256 * 1024;

/** The text of a config file, or '' when there is none. Throws when there is one that cannot be read. */
export function readConfigText(file: string): string {
  const start = readStart(file, MAX_CONFIG_BYTES);
  const cause = !start && whyMissing(file);
  if (cause) throw new Error(cause);
  if (start?.cut) throw new Error(`the file is larger than ${MAX_CONFIG_BYTES / 1024} KB`);
  if (start && !isUtf8Text(start.bytes)) throw new Error('not saved as UTF-8');
  return start?.text ?? '';
}

interface ConfigDocument {
  /** With defaults filled in and keys in their documented spelling. The values are unchecked. */
  values: JsonObject;
  /** The dotted keys that the text gives a value. */
  givenKeys: string[];
  unknownKeys: string[];
}

/** Throws, with the position, when the text is not JSON with comments or gives one setting two values. */
export function parseDocument(text: string): ConfigDocument {
  const errors: ParseError[] = [];
  const tree = text ? treeOf(text, errors) : undefined;
  if (errors[0]) throw new Error(`${describePosition(text, errors[0].offset)}: ${syntaxFault(errors[0])}`);
  if (tree && tree.type !== 'object') throw new Error('line 1, column 1: expected an object, { … }');
  const document: ConfigDocument = { values: DEFAULT_DOCUMENT, givenKeys: [], unknownKeys: [] };
  const settings: [string, Node][] = [];
  for (const { key, kind, node } of listEntries(tree)) {
    if (kind === 'unknown') document.unknownKeys.push(key);
    else if (kind === 'setting') settings.push([key, node]);
    else if (node.type !== 'object' && node.type !== 'null') throw new Error(`${key}: expected an object, { … }`);
  }
  for (const [key, node] of eachOnce(text, settings)) {
    if (node.type === 'null') continue;
    // The letter case of a header's name does not count, but that of a project's folder or a link's name does.
    eachOnce(
      text,
      propertiesOf(node).map(([name, value]) => [
        `${key}.${key === 'projects' || key === 'links' ? name : name.toLowerCase()}`,
        value,
      ]),
    );
    document.values = withSetting(document.values, key, getNodeValue(node));
    document.givenKeys.push(key);
  }
  return document;
}

/** Throws for a key that has two different values, since either could be the one meant. An exact repeat is harmless. */
function eachOnce(text: string, given: [string, Node][]): Map<string, Node> {
  const seen = new Map<string, Node>();
  for (const [key, node] of given) {
    const earlier = seen.get(key);
    if (earlier && JSON.stringify(getNodeValue(earlier)) !== JSON.stringify(getNodeValue(node))) {
      const [first, second] = [earlier, node].map(({ offset }) => describePosition(text, offset));
      throw new Error(`${key}: given twice, at ${first} and at ${second}; keep one`);
    }
    seen.set(key, node);
  }
  return seen;
}
