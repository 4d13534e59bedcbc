// Servers from conda-forge.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const cache = fileURLToPath(new URL('../../.cache/servers', import.meta.url));

/**
 * `kept` is the part of the package's folder that is kept, by default its one program.
 * @typedef {{ name: string, version: string, kept?: string }} Server
 */

export const cachedPath = (/** @type {Server} */ { name, version }) => join(cache, `${name}-${version}`);

/**
 * Does nothing without micromamba. The server is moved into place last, so that an interrupted download is never taken for it.
 * @param {Server} server
 */
export function fetchServer(server) {
  const { name, version, kept = join('bin', name) } = server;
  if (spawnSync('micromamba', ['--version']).status !== 0) return;
  console.log(`Fetching ${name} ${version} into .cache/ for the tests.`);
  mkdirSync(cache, { recursive: true });
  const staging = mkdtempSync(join(cache, 'partial-'));
  try {
    const prefix = join(staging, 'env');
    const args = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', `${name}=${version}`];
    // Otherwise it lists the folder in ~/.conda.
    const env = { ...process.env, MAMBA_REGISTER_ENVS: 'false' };
    const { status } = spawnSync('micromamba', args, { env, stdio: 'inherit' });
    const wanted = join(prefix, kept);
    if (status === 0 && existsSync(wanted)) renameSync(wanted, cachedPath(server));
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
