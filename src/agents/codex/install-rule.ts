// The rule that lets notes and questions out of Codex's sandbox. The hook bundles this.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type Env, homeOf, type Paths } from '../../system/paths.ts';
import { shellQuote } from '../../system/shell-quote.ts';

export const inCodexHome = (env: Env, name = '') => resolve(env.CODEX_HOME || join(homeOf(env), '.codex'), name);

export const RULE_PATH = 'rules/voice-nudge.rules';
export const ruleFile = (env: Env) => inCodexHome(env, RULE_PATH);

/** Codex matches no rule against a command whose program is quoted, escaped or spelled with `~`. */
export const needsQuotes = (paths: Paths) => /[^\p{L}\p{M}\p{N}_@+./-]/u.test(paths.bin);

/** Codex matches no rule against a command with a backslash outside quotes, so an apostrophe is written without one. */
export const APOSTROPHE = `'"'"'`;

/**
 * How the model must spell `nudge`. A hook cannot add to the PATH of Codex's shell, and a rule for the bare name
 * would let any program of that name out of the sandbox, even one that the model wrote.
 */
export const nudgeCommand = (paths: Paths) =>
  needsQuotes(paths) ? shellQuote(`${paths.bin}/nudge`) : `${paths.bin}/nudge`;

const allow = (...pattern: string[]) => `prefix_rule(pattern=${JSON.stringify(pattern)}, decision="allow")`;
const noteRule = (paths: Paths) => allow(`${paths.bin}/nudge`, 'note');

/** No rule may cover a command that answers a prompt or opens the panel. */
export const ruleLines = (paths: Paths) => [
  noteRule(paths),
  allow(`${paths.bin}/nudge`, 'ask'),
  allow(`${paths.bin}/nudge-ask`),
];

/** Whether `nudgeCommand` with `note` runs unprompted and outside the sandbox. */
export function allowsNotes(env: Env, paths: Paths): boolean {
  try {
    return readFileSync(ruleFile(env), 'utf8')
      .split('\n')
      .some((line) => line.trim() === noteRule(paths));
  } catch {
    return false; // The rules are a choice, so usually there is no file.
  }
}
