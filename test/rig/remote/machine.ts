// A bare machine: its own pids, mounts and HOME, with Node, and with no sight of this package or of the desk's HOME.
import { spawnSync } from 'node:child_process';
import { realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { OWN_PIDS } from '../container.ts';
import { createHome, dist } from '../home.ts';
import { has, locate } from '../needs.ts';
import { until } from '../until.ts';

const checkout = realpathSync(join(import.meta.dirname, '../../..'));

export const hasMachines = () =>
  has('bwrap', 'nsenter') && spawnSync('bwrap', [...OWN_PIDS, '--unshare-net', 'true']).status === 0;

/**
 * It ends with `desk`, which is a scratch HOME.
 * `folder` names its HOME, `shell` is its login shell, and `mounts(home)` gives further arguments for bubblewrap.
 */
export async function startMachine(desk, { folder = 'home', shell = '/bin/sh', mounts = (_home) => [] } = {}) {
  const home = createHome({ name: folder });
  const passwd = join(home.root, 'passwd');
  const user = `dev:x:${process.getuid()}:${process.getgid()}::${home.home}:${shell}`;
  writeFileSync(passwd, `${user}\nsshd:x:74:74::/var/empty:/bin/false\n`);
  const tools = realpathSync(join(checkout, '.cache'));
  const args = [
    ...OWN_PIDS,
    ...[checkout, dirname(dist()), desk.root, '/var'].flatMap((hidden) => ['--tmpfs', hidden]),
    ...['--dir', '/var/empty', '--ro-bind', tools, tools, '--ro-bind', passwd, '/etc/passwd'],
    ...mounts(home),
  ];
  const first = home.exec('bwrap', [...args, '--info-fd', '2', '/bin/sh', '-c', 'echo up; exec cat'], {
    buffer: false,
  });
  let said = '';
  for (const stream of [first.stdout, first.stderr])
    stream.on('data', (chunk) => {
      said += chunk;
    });
  desk.onDispose(async () => {
    first.stdin.end();
    await first;
    await home.dispose();
  });
  await until(() => first.exitCode !== null || (said.includes('up\n') && said.includes('child-pid')));
  if (first.exitCode !== null) throw new Error(`The machine did not start: ${said}`);

  const spaces = ['--mount', '--pid', ...(args.includes('--unshare-net') ? ['--net'] : [])];
  const asUser = process.getuid() === 0 ? [] : ['--user', '--preserve-credentials'];
  const variables = Object.entries(home.env).map(([name, value]) => `${name}=${value}`);
  /** The words that run a command inside, with the machine's variables and no others. */
  const enter = [
    ...[locate('nsenter'), '--target', /"child-pid": (\d+)/.exec(said)[1], ...asUser, ...spaces],
    ...['/usr/bin/env', '-i', '-C', home.home, ...variables],
  ];
  const exec = (program, words = [], options = {}) =>
    home.exec(enter[0], [...enter.slice(1), program, ...words], options);
  return {
    /** Its files can be read from outside. Its pids mean nothing there, so commands go through `exec`. */
    home,
    enter,
    exec,
    /** The `nudge` that setup has installed there. */
    nudge: (words, options = {}) => exec(join(home.paths.bin, 'nudge'), words, options),
  };
}
