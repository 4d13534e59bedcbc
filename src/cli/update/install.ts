import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { name } from '../../../package.json';
import { MINUTE } from '../../core/duration.ts';
import { readJson } from '../../system/files.ts';
import { asObject } from '../../system/json.ts';
import type { Env } from '../../system/paths.ts';
import { describeFailure, type RunOptions, run } from '../../system/run.ts';

const TIMEOUT_MS = 5 * MINUTE;

const NPM_FLAGS = [
  '--ignore-scripts',
  // npm looks for its own updates even when offline.
  ...['--offline', '--no-audit', '--no-update-notifier'],
  // Whatever an .npmrc says.
  ...['--dry-run=false', '--bin-links', '--loglevel=error'],
];

/** Has npm replace the package in `prefix`. npm puts the old one back if it fails. */
export async function install(tarball: Buffer, version: string, prefix: string, env: Env): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'nudge-update-'));
  // npm stands beside Node, which the launcher finds even where PATH does not.
  const PATH = [dirname(process.execPath), env.PATH ?? '/usr/bin:/bin'].join(delimiter);
  const options = { env: { ...env, PATH }, cwd: folder, timeoutMs: TIMEOUT_MS };
  try {
    const file = join(folder, `${name}-${version}.tgz`);
    writeFileSync(file, tarball);
    await tryOut(file, version, options);
    const args = ['install', '--global', `--prefix=${prefix || '/'}`, ...NPM_FLAGS, file];
    const npm = await run('npm', args, options);
    if (!npm.ok) throw new Error(`npm could not install it:\n${npm.stderr.trim() || describeFailure(npm)}\n`);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A copy that cannot start could not update itself again, and npm would install any package under that one's own name. */
async function tryOut(file: string, version: string, options: RunOptions): Promise<void> {
  const unpacked = join(dirname(file), 'package');
  const tar = await run('tar', ['-xzf', file], options);
  if (!tar.ok) throw new Error(`the release could not be unpacked with tar: ${describeFailure(tar)}.`);
  const manifest = asObject(readJson(join(unpacked, 'package.json')));
  if (manifest.name !== name || manifest.version !== version) {
    throw new Error(`the release's tarball does not hold ${name} ${version}.`);
  }
  if (!(await run(process.execPath, [join(unpacked, 'dist/cli.js'), '--version'], options)).ok) {
    throw new Error(`${name} ${version} does not start with your Node, ${process.version}.`);
  }
}
