// Finding our plugin in the client's own records. Anything unexpected in them reads as "not installed".
import { join, resolve } from 'node:path';
import { name } from '../../../package.json';
import type { InstalledPlugin } from '../../install/types.ts';
import { readJson } from '../../system/files.ts';
import { asList, asObject, asText } from '../../system/json.ts';
import type { Env } from '../../system/paths.ts';
import { shellQuote } from '../../system/shell-quote.ts';
import { projectSettingsFiles } from './local-settings.ts';
import { profileOf, userSettingsFile } from './settings.ts';

export interface ClaudePlugin extends InstalledPlugin {
  root: string;
  /** False when only the current project enables the plugin. */
  isEverywhere: boolean;
  /** The client's command that removes the plugin. */
  uninstall: string;
}

export const HOOK_SCRIPT = 'hooks/run';

export const pluginHookCommand = (argument: string) => `"\${CLAUDE_PLUGIN_ROOT}/${HOOK_SCRIPT}" ${argument}`;

export const suggestPlugin = (dist: string) =>
  `Or use our plugin, ${name}@${name}, which brings its own hooks: see docs/install.md. ` +
  `\`claude --plugin-dir ${shellQuote(dist)}\` loads it with no change to your settings.`;

const pluginsFolder = (env: Env) => resolve(profileOf(env), 'plugins');

/** Our plugin, from any marketplace, if a session in `project` would load it. */
export function findPlugin(env: Env, project = process.cwd()): ClaudePlugin | undefined {
  const enabledIn = (file: string) => asObject(asObject(readJson(file)).enabledPlugins);
  const byUser = enabledIn(userSettingsFile(env));
  const ofProject = projectSettingsFiles(project, env.HOME);
  const enabled = Object.assign({}, byUser, ...ofProject.map(enabledIn));
  for (const id of Object.keys(enabled).filter((each) => each.startsWith(`${name}@`) && enabled[each])) {
    const root = rootOf(id, env);
    if (!root) continue;
    return {
      root,
      isEverywhere: Boolean(byUser[id]),
      hook: (argument) => ({ command: pluginHookCommand(argument), env: { CLAUDE_PLUGIN_ROOT: root } }),
      command: join(root, 'bin/nudge'),
      uninstall: `claude plugin uninstall ${id}`,
    };
  }
  return undefined;
}

/** The client copies every plugin to its cache, but runs one from a local marketplace where it lies. */
function rootOf(id: string, env: Env): string | undefined {
  const read = (file: string) => asObject(readJson(join(pluginsFolder(env), file)));
  const installed = asObject(asList(asObject(read('installed_plugins.json').plugins)[id])[0]);
  const source = asObject(asObject(read('known_marketplaces.json')[id.slice(name.length + 1)]).source);
  const folder = source.source === 'directory' && asText(source.path);
  const inFolder = asText(asObject(installed.entryDeclarations).relativeSource);
  return folder && inFolder ? resolve(folder, inFolder) : asText(installed.installPath);
}
