// Copies of the project as a newcomer gets it, and an npm that works on them from a scratch HOME.
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { locate } from '../../rig/needs.ts';

export const root = fileURLToPath(new URL('../../..', import.meta.url));

/** Only bounds a hang: a cold cache means downloading every build tool. */
export const INSTALL_TIMEOUT_MS = 600_000;

const NPM_SETTINGS = ['cache', 'registry', 'cafile', 'proxy', 'https-proxy', 'noproxy'];

/** Where the person's npm gets packages from. Nothing else of theirs is passed on. */
async function registryEnv() {
  const { stdout } = await execa('npm', ['config', 'list', '--json'], { cwd: root });
  const config = JSON.parse(stdout);
  const names = NPM_SETTINGS.filter((name) => String(config[name] ?? '') !== '');
  return Object.fromEntries(names.map((name) => [`npm_config_${name.replace('-', '_')}`, String(config[name])]));
}

let registry;

export async function npmIn(home) {
  const prefix = join(home.root, 'prefix');
  registry ??= registryEnv();
  const env = {
    ...(await registry),
    PATH: [home.env.PATH, dirname(locate('npm')), dirname(locate('git'))].join(':'),
    npm_config_prefix: prefix,
    npm_config_prefer_offline: 'true',
    npm_config_update_notifier: 'false',
    npm_config_audit: 'false',
  };
  const npm = (args, cwd = home.project) => home.exec('npm', args, { cwd, env, reject: true });
  return { npm, env };
}

export function editManifest(folder, fields) {
  const file = join(folder, 'package.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...fields }));
}

/** For a copy whose build has been shown to work: from now on it needs no tools, and building leaves `dist` alone. */
export function skipBuilds(folder) {
  editManifest(folder, { devDependencies: {} });
  writeFileSync(join(folder, '.scripts/bundle.mjs'), '');
}

/** A repository of the working tree's files, without what git ignores: no build output and no node_modules. */
export async function freshRepository(home) {
  const folder = join(home.root, 'voice-nudge');
  const git = (args, cwd = folder) => home.exec(locate('git'), args, { cwd, reject: true });
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const { stdout } = await execa('git', listing, { cwd: root });
  for (const file of stdout.split('\0').filter((file) => file && existsSync(join(root, file)))) {
    cpSync(join(root, file), join(folder, file));
  }
  const commit = async () => {
    await git(['add', '.']);
    await git(['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', 'commit', '--quiet', '-m', 'Snapshot']);
  };
  await git(['init', '--quiet']);
  await commit();
  return { folder, git, commit };
}
