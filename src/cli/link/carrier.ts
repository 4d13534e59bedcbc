// A carrier is the words that run a command on another machine, such as `ssh box`. A link's command starts with one.
import { basename } from 'node:path';
import { isLinkName } from '../../core/remote.ts';
import { shellQuote } from '../../system/shell-quote.ts';
import { usageError } from '../cli-error.ts';

const SSH_OPTIONS = [
  'BatchMode=yes',
  'ConnectTimeout=15',
  'ServerAliveInterval=15',
  // What a person sets up for their own logins would stop a link, or last as long as it does.
  'RemoteCommand=none',
  'PermitLocalCommand=no',
  'ClearAllForwardings=yes',
  'ControlPath=none',
];
/** No terminal, and neither the person's ssh-agent nor their display for the other machine. */
const SSH_FLAGS = '-Tax';

/** The other side's shell finds the path, so none that it tells us becomes part of a command here. */
const SERVE = 'exec ~/.local/share/nudge/bin/nudge link serve';

const CONTAINER_TOOLS = ['docker', 'podman', 'nerdctl', 'kubectl', 'oc'];

/** Each shell that the words pass through halves these, as ssh's does and `docker exec` has none. */
export const SHELL_PROBE = '\\'.repeat(8);

/** How many shells read the words, from what was left of `SHELL_PROBE`. Undefined when it did not arrive. */
export function countShells(probe: string): number | undefined {
  const shells = [8, 4, 2].findIndex((length) => probe === '\\'.repeat(length));
  return shells < 0 ? undefined : shells;
}

/** `script` has no backslash, `!` or line break, since sh, fish and csh quote those differently. */
export function through(carrier: readonly string[], shells: number, script: string): string[] {
  return shells > 0 ? through(carrier, shells - 1, shellQuote(script)) : [...carrier, 'sh', '-c', script];
}

export const serveThrough = (carrier: readonly string[], shells: number) => through(carrier, shells, SERVE);

/** Undefined for a hand-made command whose end is not plainly `nudge link serve`. */
export function carrierOf(command: readonly string[]): string[] | undefined {
  const endings = [/^sh\n-c\n.* link serve\W*$/, /^(.*\/)?nudge\nlink\nserve$/];
  const isThreeWords = endings.some((ending) => ending.test(command.slice(-3).join('\n')));
  const length = isThreeWords ? 3 : /^(\S*\/)?nudge link serve$/.test(command.at(-1) ?? '') ? 1 : command.length;
  return length < command.length ? command.slice(0, -length) : undefined;
}

/** The link's name and carrier, from the arguments of `nudge link add` and the links that there are. */
export function chooseCarrier(
  target: string,
  given: readonly string[],
  links: Record<string, { command: string[] }>,
): { name: string; carrier: string[] } {
  const name = given.length > 0 || isLinkName(target) ? target : hostOf(target);
  if (!isLinkName(name) || target.startsWith('-')) {
    throw usageError(
      `"${target}" cannot name a link. Use up to 40 letters, digits, dots and dashes, as in \`nudge link add box -- ssh me@host\`.`,
    );
  }
  if (given.length > 0) return { name, carrier: forLink(given) };
  const known = Object.hasOwn(links, name) ? links[name]?.command : undefined;
  if (!known) return { name, carrier: forLink(['ssh', target]) };
  if (name !== target && !known.includes(target))
    throw usageError(
      `there is a link called ${name} already. Name this one: \`nudge link add NAME -- ssh ${target}\`.`,
    );
  const carrier = carrierOf(known);
  if (carrier) return { name, carrier };
  throw usageError(`say which part of ${name}'s command reaches the machine: \`nudge link add ${name} -- COMMAND…\`.`);
}

/** "box" for `me@box.example.com` or `ssh://me@box:2222`. */
function hostOf(destination: string): string {
  const host = destination.replace(/^.*@|^ssh:\/\/|:\d+$/g, '');
  return /^[\d.]+$/.test(host) ? host : host.replace(/\..*/, '');
}

function forLink([program = '', ...args]: readonly string[]): string[] {
  // With a terminal and no input, the other side's shell would wait for ever.
  const terminal = args.find((word) => /^(-i?ti?|--tty(=true)?)$/.test(word));
  if (terminal && CONTAINER_TOOLS.includes(basename(program)))
    throw usageError(`a link needs a pipe and not a terminal. Use -i in place of ${terminal}.`);
  if (basename(program) !== 'ssh') return [program, ...args];
  // Of two values for an option, ssh takes the first.
  const isGiven = (option: string) =>
    args.some((word) => new RegExp(`^(-o)?${option.split('=')[0]}\\b`, 'i').test(word));
  return [program, SSH_FLAGS, ...SSH_OPTIONS.flatMap((option) => (isGiven(option) ? [] : ['-o', option])), ...args];
}
