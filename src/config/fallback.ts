// The settings while config.json is broken: the last good ones, less whatever the broken text may be taking away.
import { stripComments } from 'jsonc-parser';
import { readStart } from '../system/files.ts';
import { asObject, asText, type JsonObject } from '../system/json.ts';
import { MAX_CONFIG_BYTES } from './document.ts';
import { listEntries, treeOf, withSetting } from './entries.ts';

/** Each of these lets us record something or take an answer. */
const PERMISSIONS = ['enabled', 'sdk.attended', 'answers.approve', 'answers.reply', 'tray.keys', 'debug.enabled'];

/** Whether a value is false, or a mistaken way to write that. */
export const meansOff = (value: unknown) => /^(false|no|off|0)$/i.test(String(value).trim());

/** What can be made out of a file in any encoding, without its comments. Undefined when it cannot be opened. */
export function readBrokenText(file: string): string | undefined {
  try {
    const text = readStart(file, MAX_CONFIG_BYTES)?.text;
    return text && stripComments(text.replace(/[\0\uFFFD]/g, '').replace(/['“”‘’]/g, '"'));
  } catch {
    return undefined;
  }
}

export function tightened(lastGood: JsonObject, brokenText: string | undefined): JsonObject {
  const off = ['push.includeText', ...switchedOff(brokenText ?? '')];
  let values = off.reduce((each, key) => withSetting(each, key, false), lastGood);
  for (const service of ['ntfy', 'webhook']) {
    const url = asText(asObject(asObject(lastGood.push)[service]).url)?.trim();
    const isGone = url && brokenText !== undefined && !brokenText.split(/["\s]/).includes(url);
    if (isGone) values = withSetting(values, `push.${service}.url`, undefined);
  }
  return values;
}

function switchedOff(text: string): string[] {
  // The parser skips a bare word, such as the key in `enabled: false` or the value in `"enabled": False`.
  const quoted = text.replace(/"(?:\\.|[^"\\\n])*"?|[A-Za-z][\w.-]*/g, (word) =>
    word[0] === '"' ? word : `"${word}"`,
  );
  try {
    const off = listEntries(treeOf(quoted)).filter(({ node }) => meansOff(node.value));
    // A whole section can be switched off by mistake too, as in `"answers": false`.
    return PERMISSIONS.filter((each) => off.some(({ key }) => each === key || each.startsWith(`${key}.`)));
  } catch {
    return []; // It is nested too deeply for the parser.
  }
}
