import { existsSync } from 'node:fs';
import { isLinkName } from '../core/remote.ts';
import { asList, asObject, asText, isObject, type JsonObject } from '../system/json.ts';
import type { Paths } from '../system/paths.ts';
import { parseDocument, readConfigText } from './document.ts';
import { meansOff, readBrokenText, tightened } from './fallback.ts';
import { spelledOut } from './projects.ts';
import type { Config } from './types.ts';

export interface HookConfig extends Pick<Config, 'matcher' | 'notes' | 'projects' | 'sdk' | 'enabled' | 'debug'> {
  alerts: Pick<Config['alerts'], 'immediate' | 'finished' | 'terminal'>;
  answers: Pick<Config['answers'], 'approve' | 'reply'>;
}

/**
 * The few settings that a hook needs, without the cost of the schema. Once the daemon has refused the file, the last good
 * settings apply here too. Until then, a wrong value counts as left out, unless it plainly means off.
 */
export function loadHookConfig(paths: Paths): HookConfig {
  const values = valuesInForce(paths);
  const { rules, done, waiting } = asObject(values.matcher);
  const alerts = asObject(values.alerts);
  const answers = asObject(values.answers);
  const debug = asObject(values.debug);
  const phrases = (value: unknown) => asList(value).flatMap((phrase) => trimmed(phrase) ?? []);
  return {
    matcher: {
      rules: asText(rules)?.trim().toLowerCase() === 'classic' ? 'classic' : 'default',
      done: phrases(done),
      waiting: phrases(waiting),
    },
    notes: { reminder: asObject(values.notes).reminder !== false },
    projects: Object.fromEntries(
      Object.entries(asObject(values.projects)).map(([key, value]) => [key, switchOf(value)]),
    ),
    sdk: { attended: asObject(values.sdk).attended === true },
    enabled: flag(values.enabled),
    alerts: {
      immediate: alerts.immediate !== false,
      finished: alerts.finished === true,
      terminal: alerts.terminal !== false,
    },
    answers: { approve: flag(answers.approve), reply: flag(answers.reply) },
    debug: { enabled: flag(debug.enabled), log: trimmed(debug.log) },
  };
}

export const loadLinkNames = (paths: Paths) => Object.keys(asObject(valuesInForce(paths).links)).filter(isLinkName);

const valuesInForce = (paths: Paths) =>
  readValues(paths.configFile, paths.refusedConfigFile) ??
  tightened(readValues(paths.lastGoodConfigFile) ?? {}, readBrokenText(paths.configFile));

const flag = (value: unknown) => (value === true ? true : !isObject(value) && meansOff(value) ? false : undefined);
const switchOf = (project: unknown) => ({ enabled: flag(asObject(spelledOut(project)).enabled ?? project) });
const trimmed = (value: unknown) => (typeof value === 'string' ? value.trim() : undefined);

function readValues(file: string, refusedFile?: string): JsonObject | undefined {
  try {
    const text = readConfigText(file);
    if (refusedFile && existsSync(refusedFile) && readConfigText(refusedFile) === text) return undefined;
    return parseDocument(text).values;
  } catch {
    return undefined; // The daemon, the CLI and `doctor` report the fault.
  }
}
