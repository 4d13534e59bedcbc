// The switches that people bring from Nudge, the macOS app.
import { type ParseError, parse } from 'jsonc-parser';
import { asObject } from '../../system/json.ts';
import { describePosition, syntaxFault } from '../../system/json-edit/text.ts';
import type { Paths } from '../../system/paths.ts';
import { readConfigText } from '../document.ts';

const OUR_KEYS = {
  finishedMessages: 'alerts.finished',
  skipWhenTerminalFocused: 'alerts.skipWhenLooking',
  globalKeys: 'tray.keys',
};

/** Nudge does not follow `XDG_CONFIG_HOME`. */
export const nudgePrefsFile = (paths: Paths) => `${paths.home}/.config/nudge/prefs.json`;

/** The switches that the file sets, under our keys. Throws when it cannot be read. */
export function readNudgePrefs(paths: Paths): { settings: [key: string, value: boolean][]; isPaused: boolean } {
  const text = readConfigText(nudgePrefsFile(paths));
  const errors: ParseError[] = [];
  const prefs = asObject(parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }));
  if (errors[0]) throw new Error(`${describePosition(text, errors[0].offset)}: ${syntaxFault(errors[0])}`);
  const settings = Object.entries(OUR_KEYS).flatMap(([name, key]): [string, boolean][] => {
    const value = prefs[name] ?? undefined;
    if (value !== undefined && typeof value !== 'boolean') throw new Error(`${name}: expected true or false`);
    return value === undefined ? [] : [[key, value]];
  });
  return { settings, isPaused: prefs.enabled === false };
}
