// Codex's own folder in a scratch HOME, and the background process that lives in it.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import glob from 'fast-glob';
import { identify } from '../../../src/system/process.ts';
import { readOr, writeWithFolders } from '../home.ts';
import { killTrees } from '../tmux.ts';

interface Parts {
  codexHome: string;
  program: string;
  url: string;
  project: string;
  config: string;
  unloadAfterSeconds: number;
}

export function prepareHome({ codexHome, program, url, project, config, unloadAfterSeconds }: Parts): void {
  const settings = `model = "gpt-6-sol"
model_provider = "scripted"
approval_policy = "on-request"
sandbox_mode = "read-only"
check_for_update_on_startup = false
thread_unload_delay_secs = ${unloadAfterSeconds}
analytics.enabled = false
features = { apps = false, daemon_updates = false, plugins = false, shell_snapshot = false }

[model_providers.scripted]
name = "Scripted"
base_url = "${url}/v1"
experimental_bearer_token = "not-a-key-only-for-the-scripted-model"
request_max_retries = 0
stream_max_retries = 0

[projects.${JSON.stringify(project)}]
trust_level = "trusted"

${config}`;
  writeWithFolders(join(codexHome, 'config.toml'), settings);
  linkPackage(codexHome, dirname(dirname(program)));
}

/** The shared process runs from a copy of the package, 400 MB for each HOME, unless it finds one in place. */
function linkPackage(codexHome: string, source: string): void {
  const { version, target } = JSON.parse(readOr(join(source, 'codex-package.json')));
  const folder = join(codexHome, 'packages', 'app-server-daemon');
  const release = join(folder, 'releases', `${version}-${target}`);
  mkdirSync(release, { recursive: true });
  for (const name of readdirSync(source)) symlinkSync(join(source, name), join(release, name));
  symlinkSync('bin/codex', join(release, 'codex'));
  symlinkSync(release, join(folder, 'current'));
}

/** The shared process and its updater outlive the terminal that started them, and keep their sockets outside the HOME. */
export async function endSharedProcess(codexHome: string): Promise<void> {
  const find = (pattern: string) => glob.sync(pattern, { cwd: codexHome, absolute: true, onlyFiles: false });
  const recorded = find('app-server-daemon/*.pid').map((file) => JSON.parse(readOr(file) || '{}'));
  const startOf = (pid: number) =>
    spawnSync('ps', ['-o', 'lstart=', '-p', `${pid}`], {
      env: { PATH: '/usr/bin:/bin' },
      encoding: 'utf8',
    }).stdout.trim();
  const alive = recorded.filter(({ pid, processStartTime }) => pid && startOf(pid) === processStartTime);
  await killTrees(alive.map(({ pid }) => identify(pid)));
  for (const socket of find('app-server-*/*.sock').map((link) => readlinkSync(link))) {
    for (const file of [socket, `${socket}.lock`]) rmSync(file, { force: true });
  }
}
