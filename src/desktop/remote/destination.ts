// Where a command line leads: to a machine over SSH, or into a container.
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import type { Login } from '../../core/viewer.ts';

export interface CommandDestination {
  via: Login['via'];
  /** The same for two commands of one program that lead to the same machine. */
  machine: string;
  /** It opens a terminal there. */
  hasTerminal: boolean;
}

/** What `ssh -G` prints for these arguments: the settings that they come to under the person's configuration. */
export type SshSettings = (args: string[]) => Promise<string>;

/** Undefined for a program or a subcommand that is not known to lead anywhere. */
export async function destinationOf(
  [program = '', ...args]: string[],
  sshSettings: SshSettings,
): Promise<CommandDestination | undefined> {
  const name = basename(program);
  if (name === 'ssh') return ssh(args, sshSettings);
  if (name === 'kubectl') return kubectl(args);
  if (name === 'nsenter') return nsenter(args);
  return ['docker', 'podman', 'nerdctl'].includes(name) ? docker(args) : undefined;
}

/** `valued` lists the options that take a value, each as `long`, `s` or `long/s`. An option comes with the count of words before it. */
function parse(args: string[], valued: string) {
  const known = valued.split(' ').map((entry) => {
    const [name = '', short] = entry.split('/');
    return [name, { type: 'string' as const, ...(short && { short }) }] as const;
  });
  const { tokens } = parseArgs({ args, options: Object.fromEntries(known), strict: false, tokens: true });
  const words: string[] = [];
  const options: { name: string; value?: string; after: number }[] = [];
  for (const token of tokens) {
    if (token.kind === 'positional') words.push(token.value);
    if (token.kind === 'option') options.push({ name: token.name, value: token.value, after: words.length });
  }
  /** The options with one of these names, among those that come before the word with this index. */
  const named = (names: string, before = Infinity) =>
    options.filter(({ name, after }) => after <= before && names.split(' ').includes(name));
  return { words, named };
}

const keyOf = (name: string, options: { name: string; value?: string }[]) =>
  JSON.stringify([name, ...options.map(({ name, value }) => `${name}=${value}`).sort()]);

async function ssh(args: string[], sshSettings: SshSettings): Promise<CommandDestination | undefined> {
  const { words, named } = parse(args, 'B b c D E e F I i J L l m O o P p Q R S W w');
  const [host, command] = words;
  if (!host || named('f N O W', 1).length > 0) return undefined;
  const deciding = named('F J l o P p T t', 1).flatMap(({ name, value }) => [`-${name}`, value ?? []].flat());
  const settings = await sshSettings([...deciding, '--', host]);
  const setting = (name: string) => new RegExp(`^${name} (.*)`, 'm').exec(settings)?.[1];
  if (!setting('hostname')) return undefined;
  const tty = setting('requesttty') ?? 'auto';
  const isShell = !command && !setting('remotecommand');
  return {
    via: 'ssh',
    machine: JSON.stringify(['user', 'hostname', 'port', 'proxyjump', 'proxycommand'].map(setting)),
    hasTerminal: setting('sessiontype') !== 'none' && (tty === 'auto' ? isShell : /^(true|yes|force)$/.test(tty)),
  };
}

const ENGINE = 'context host connection url namespace address root';
const DOCKER_VALUED =
  'context/c host/H connection url namespace/n address root config log-level/l tlscacert tlscert tlskey ' +
  'detach-keys env/e env-file user/u workdir/w preserve-fd preserve-fds name';

function docker(args: string[]): CommandDestination | undefined {
  const { words, named } = parse(args, DOCKER_VALUED);
  const at = words[0] === 'container' ? 1 : 0;
  const verb = words[at] ?? '';
  const container = verb === 'run' ? named('name')[0]?.value : words[at + 1];
  if (!container || !['exec', 'run', 'attach', 'start'].includes(verb)) return undefined;
  const machine = keyOf(container, named(ENGINE, 0));
  // The others join the container's first process, and the host tells whether that has a terminal.
  if (verb !== 'exec') return { via: 'main', machine, hasTerminal: true };
  return { via: 'exec', machine, hasTerminal: named('t tty', at + 1).length > 0 };
}

const CLUSTER = 'container namespace context cluster kubeconfig server';
const KUBECTL_VALUED =
  'container/c namespace/n context cluster kubeconfig server/s user as token filename/f pod-running-timeout request-timeout v';

function kubectl(args: string[]): CommandDestination | undefined {
  const { words, named } = parse(args, KUBECTL_VALUED);
  const [verb, pod] = words;
  if (!pod || (verb !== 'exec' && verb !== 'attach')) return undefined;
  const machine = keyOf(pod.replace(/^(po|pods?)\//, ''), named(CLUSTER));
  return { via: verb === 'exec' ? 'exec' : 'main', machine, hasTerminal: named('t tty').length > 0 };
}

/** What `nsenter` starts keeps the terminal that it was started in. */
function nsenter(args: string[]): CommandDestination | undefined {
  const target = parse(args, 'target/t setuid/S setgid/G wdns/W').named('target', 0)[0]?.value;
  return target ? { via: 'exec', machine: target, hasTerminal: true } : undefined;
}
