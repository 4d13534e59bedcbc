// A bare machine behind a real sshd on loopback, and a real ssh whose files are all in the desk's scratch HOME.
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { findOpenssh } from '../../../.scripts/testing/openssh.mjs';
import { shellQuote } from '../../../src/system/shell-quote.ts';
import { until } from '../until.ts';
import { hasMachines, startMachine } from './machine.ts';

export const hasSshd = () => findOpenssh() !== undefined && hasMachines();

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/**
 * Afterwards `ssh NAME` works on the desk's PATH. `server` and `client` are further lines for sshd_config and for the
 * host's block in ssh_config, and go before the rig's own. The other options are `startMachine`'s.
 */
export async function startSshd(desk, { name = 'box', server = [], client = [], ...options } = {}) {
  const openssh = realpathSync(findOpenssh());
  const machine = await startMachine(desk, options);
  const { root, env } = machine.home;
  const port = await freePort();
  const folder = join(desk.home, '.ssh');
  mkdirSync(folder, { recursive: true });
  const [hostKey, userKey] = [join(root, 'host-key'), join(folder, `${name}-key`)];
  for (const key of [hostKey, userKey])
    await desk.exec(join(openssh, 'bin/ssh-keygen'), ['-q', '-t', 'ed25519', '-N', '', '-C', name, '-f', key]);
  writeFileSync(join(root, 'authorized-keys'), readFileSync(`${userKey}.pub`));
  const knownHosts = join(folder, 'known_hosts');
  appendFileSync(knownHosts, `[127.0.0.1]:${port} ${readFileSync(`${hostKey}.pub`, 'utf8')}`);

  const serverFile = join(root, 'sshd_config');
  const settings = [
    ...server,
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${hostKey}`,
    `AuthorizedKeysFile ${root}/authorized-keys`,
    // The folder has moved since conda wrote these paths into the program.
    `SshdSessionPath ${openssh}/libexec/sshd-session`,
    `SshdAuthPath ${openssh}/libexec/sshd-auth`,
    `SetEnv PATH=${env.PATH} TMPDIR=${env.TMPDIR} LANG=${env.LANG}`,
    'StrictModes no',
    'PidFile none',
    'PermitRootLogin yes',
    'PerSourcePenalties no',
  ];
  writeFileSync(serverFile, `${settings.join('\n')}\n`);
  const sshd = machine.exec(join(openssh, 'bin/sshd'), ['-D', '-e', '-f', serverFile], { buffer: false });
  let log = '';
  sshd.stderr.on('data', (chunk) => {
    log += chunk;
  });
  await until(() => log.includes('Server listening') || sshd.exitCode !== null);
  if (sshd.exitCode !== null) throw new Error(`sshd did not start: ${log}`);

  const clientFile = join(folder, 'config');
  const block = [...client, 'HostName 127.0.0.1', `Port ${port}`, 'User dev', `IdentityFile "${userKey}"`];
  appendFileSync(clientFile, `Host ${name}\n${block.map((line) => `  ${line}\n`).join('')}`);
  // OpenSSH finds its files by the passwd entry and not by HOME, so each is named here, for every host.
  const own = [
    `UserKnownHostsFile="${knownHosts}"`,
    'GlobalKnownHostsFile=/dev/null',
    'IdentityFile=none',
    'IdentityAgent=none',
  ];
  const words = [join(openssh, 'bin/ssh'), '-F', clientFile, ...own.flatMap((option) => ['-o', option])];
  const ssh = desk.stub('ssh', `exec ${words.map(shellQuote).join(' ')} "$@"`);
  return { ...machine, name, port, ssh, clientFile, knownHosts, log: () => log, terminal: [ssh, '-t', name] };
}
