// OpenSSH, for the tests of links. It comes from conda-forge, since a system's package would start a server.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const VERSION = '10.5p1';
const cache = join(import.meta.dirname, '../../.cache/servers');
const cached = join(cache, `openssh-${VERSION}`);

/** The folder that holds its `bin` and `libexec`, or undefined when it has not been fetched. */
export const findOpenssh = () => (existsSync(cached) ? cached : undefined);

/** Fetches it if it is missing, and says so if it cannot. The server's rig needs Linux. */
export function fetchOpenssh() {
  if (process.platform !== 'linux' || findOpenssh()) return;
  if (spawnSync('micromamba', ['--version']).status === 0) install();
  if (!findOpenssh()) console.warn('The tests that need sshd will be skipped. To run them, put micromamba on PATH.');
}

/** The folder is moved into place last, so that an interrupted download is never taken for it. */
function install() {
  console.log(`Fetching OpenSSH ${VERSION} into .cache/ for the tests of links.`);
  mkdirSync(cache, { recursive: true });
  const staging = mkdtempSync(join(cache, 'partial-'));
  try {
    const prefix = join(staging, 'env');
    const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', `openssh=${VERSION}`];
    // Otherwise it lists the folder in ~/.conda.
    const env = { ...process.env, MAMBA_REGISTER_ENVS: 'false' };
    if (spawnSync('micromamba', args, { env, stdio: 'inherit' }).status === 0) renameSync(prefix, cached);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
