import { dirname, join } from 'node:path';
import { errorMessage, readStart, removeFile, replaceFile } from '../system/files.ts';
import { nearNames } from '../system/missing-file.ts';
import type { Paths } from '../system/paths.ts';
import { DEFAULT_DOCUMENT } from './defaults.ts';
import { MAX_CONFIG_BYTES, parseDocument, readConfigText } from './document.ts';
import { namesakesOf } from './entries.ts';
import { readBrokenText, tightened } from './fallback.ts';
import { checkValues } from './schema.ts';
import type { Config } from './types.ts';

export interface LoadedConfig {
  /** With a `problem`, these are the last good settings, less whatever the broken file seems to switch off. */
  config: Config;
  /** Names the file, and the key or position. */
  problem?: string;
  warnings: string[];
  /** The text that `config` came from. */
  source: string;
  /** With a `problem`, the text that has it, if that could be read. */
  refused?: string;
}

/** Never throws. `lastGoodText` stands in for our copy on disk, which a full disk can leave out of date. */
export function loadConfig(paths: Paths, lastGoodText?: string): LoadedConfig {
  let text: string | undefined;
  try {
    text = readConfigText(paths.configFile);
    return fromText(text, paths);
  } catch (error) {
    const problem = `${paths.configFile}: ${errorMessage(error)}`;
    return { ...fallBack(paths, lastGoodText), warnings: [], refused: text, problem };
  }
}

/** What is in force in place of a file with a `problem`. */
export function describeFallback({ source, config: { push } }: LoadedConfig): string {
  const pushNote = push.ntfy.url || push.webhook.url ? ' Pushes have no text.' : '';
  return `the ${source ? 'last good settings stay in force' : 'defaults apply'}, less what the file switches off.${pushNote}`;
}

/**
 * Saves a good config.json, to fall back on when it breaks, even after a restart. Saves a refused one too: the hook has
 * no schema, and learns of the refusal by comparing the file with that copy.
 */
export function rememberConfig(paths: Paths, { source, problem, refused }: LoadedConfig): void {
  if (!problem) keep(paths.lastGoodConfigFile, source);
  if (refused) keep(paths.refusedConfigFile, refused);
  else removeFile(paths.refusedConfigFile);
}

function keep(file: string, text: string): void {
  if ((readStart(file, MAX_CONFIG_BYTES)?.text ?? '') !== text) replaceFile(file, text);
}

function fromText(source: string, { configFile }: Paths): LoadedConfig {
  const { values, givenKeys, unknownKeys } = parseDocument(source);
  const config = checkValues(values);
  const warnings = [
    ...unknownKeys.map((key) => `${configFile}: ${key}: no such setting, so it is ignored${hintFor(key)}`),
    ...nearNames(configFile).map((name) => `${join(dirname(configFile), name)} is not read; only config.json is`),
  ];
  // An ignored key or file may be a misspelt `push.includeText: false`, so pushes lose their text to be safe.
  const hasPush = config.push.ntfy.url || config.push.webhook.url;
  if (warnings.length > 0 && hasPush && !givenKeys.includes('push.includeText')) {
    config.push.includeText = false;
    warnings.push(`${configFile}: pushes have no text until that is mended or push.includeText is set`);
  }
  return { config, warnings, source };
}

function hintFor(unknownKey: string): string {
  const namesakes = namesakesOf(unknownKey);
  return namesakes.length > 0 ? `; did you mean ${namesakes.join(' or ')}?` : '';
}

function fallBack(paths: Paths, lastGoodText: string | undefined): Pick<LoadedConfig, 'config' | 'source'> {
  const brokenText = readBrokenText(paths.configFile);
  try {
    const source = lastGoodText ?? readConfigText(paths.lastGoodConfigFile);
    return { config: checkValues(tightened(parseDocument(source).values, brokenText)), source };
  } catch {
    // Our copy is damaged too, which leaves the defaults.
    return { config: checkValues(tightened(DEFAULT_DOCUMENT, brokenText)), source: '' };
  }
}
