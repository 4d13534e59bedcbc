// The shell line in an agent's settings, and how to know it in the other spellings that a settings file may hold.
import { normalize } from 'node:path';
import { pathsFor } from '../system/paths.ts';
import { shellQuote } from '../system/shell-quote.ts';

const launcherIn = (home: string) => pathsFor(home, { config: '', state: '' }).launcher;
const LAUNCHER = launcherIn('~');

/**
 * Works under any HOME, and is silent where there is no launcher. Codex runs it in the login shell, so it must read the
 * same in fish and tcsh. `cat` takes the payload, because a client reports a closed pipe as a failed hook.
 */
export function hookLine(agent: string, args: readonly string[] = []): string {
  return `test -x ${LAUNCHER} && exec ${[LAUNCHER, agent, ...args.map(shellQuote)].join(' ')}; cat >/dev/null`;
}

/** Where a line works: as `hookLine` does, in this home folder at least, or only in another. */
export type Reach = 'anywhere' | 'here' | 'elsewhere';

const WORD = /(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\;&|<>()])+/g;
const EXPANDS_HOME = /^(~\/|"?\$(HOME\b|\{HOME\}))/;

const unquote = (word: string) => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, '$1$2$3');
const isLauncher = (word: string) => /^[/~$]/.test(unquote(word)) && unquote(word).endsWith(launcherIn(''));

/** Undefined for a command that is not ours. One that runs the launcher and does more besides is the person's. */
export function reachOf(command: string, agent: string, home: string): Reach | undefined {
  if (command === hookLine(agent)) return 'anywhere';
  const plain = command.trim().replace(WORD, (word) => (isLauncher(word) ? LAUNCHER : word));
  if (plain !== `${LAUNCHER} ${agent}` && plain !== hookLine(agent)) return undefined;
  const isHere = (word: string) => EXPANDS_HOME.test(word) || normalize(unquote(word)) === normalize(launcherIn(home));
  return command.match(WORD)?.filter(isLauncher).every(isHere) ? 'here' : 'elsewhere';
}
