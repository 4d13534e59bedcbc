// A bare machine with a network of its own, which commands enter as they would a Docker container.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { shellQuote } from '../../../src/system/shell-quote.ts';
import { writeWithFolders } from '../home.ts';
import { has } from '../needs.ts';
import { hasMachines, startMachine } from './machine.ts';

export const hasBareContainers = () => has('socat') && hasMachines();

/** `docker exec`, as far as its flags decide what becomes of the standard input. */
const docker = (containers) => `shift
flags=
while case $1 in -*) flags=$flags$1 ;; *) false ;; esac; do shift; done
case $flags in *i*) ;; *) exec </dev/null ;; esac
case $flags in *i*t* | *t*i*) [ -t 0 ] || { echo 'the input device is not a TTY' >&2; exit 1; } ;; esac
container=${shellQuote(containers)}/$1
[ -x "$container" ] || { echo "Error response from daemon: No such container: $1" >&2; exit 1; }
shift
"$container" "$@"`;

/** Afterwards `docker exec -i NAME` works on the desk's PATH. The other options are `startMachine`'s. */
export async function startBareContainer(desk, { name = 'dev', mounts = (_home) => [], ...options } = {}) {
  const machine = await startMachine(desk, { ...options, mounts: (home) => ['--unshare-net', ...mounts(home)] });
  const containers = join(desk.root, 'containers');
  writeWithFolders(join(containers, name), `#!/bin/sh\nexec ${machine.enter.map(shellQuote).join(' ')} "$@"\n`, 0o755);
  const program = desk.stub('docker', docker(containers));

  /** Makes a port of the desk's loopback answer on the container's, through a socket file that both can see. */
  async function admit(port) {
    const socket = join(machine.home.root, `port-${port}.sock`);
    const relay = createServer((inner) => {
      const outer = connect(port, '127.0.0.1');
      for (const [from, to] of [
        [inner, outer],
        [outer, inner],
      ])
        from.on('error', () => to.destroy()).pipe(to);
    });
    await once(relay.listen(socket), 'listening');
    desk.onDispose(() => relay.close());
    const words = ['-d', '-d', `TCP-LISTEN:${port},bind=127.0.0.1,fork`, `UNIX-CONNECT:${socket}`];
    // Its first line says that it listens.
    await once(machine.exec('socat', words).stderr, 'data');
  }
  return { ...machine, name, admit, command: ['docker', 'exec', '-i', name], terminal: [program, 'exec', '-it', name] };
}
