// Which folder holds the person's configuration, when XDG_CONFIG_HOME differs from one shell to the next.
import { existsSync } from 'node:fs';
import { type Env, findPaths, homeOf, type Paths, pathsFor, xdgFolders } from '../system/paths.ts';
import { realFile } from '../system/user-file.ts';

/** For each place that the configuration may be in: where the variable points, the one in use, and the default. */
function candidates(env: Env): Paths[] {
  const [home, folders] = [homeOf(env), xdgFolders(env)];
  const usual = xdgFolders({ HOME: home }).config;
  const configs = [...(env.XDG_CONFIG_HOME ? [folders.config] : []), findPaths(env).config, usual];
  return [...new Set(configs)].map((config) => pathsFor(home, { ...folders, config }));
}

const ownFiles = ({ configFile, patterns }: Paths) => [configFile, patterns].filter((file) => existsSync(file));

/** Setup does not leave a folder that has settings or patterns for one that has neither, which would switch them off. */
export function pathsForSetup(env: Env): Paths {
  return candidates(env).find((paths) => ownFiles(paths).length > 0) ?? pathsFor(homeOf(env), xdgFolders(env));
}

/** A sentence for each config.json or patterns.txt that lies in another of those places than `paths`. */
export function describeUnreadFiles(paths: Paths, env: Env): string[] {
  const read = ownFiles(paths).map(realFile);
  const unread = candidates(env)
    .flatMap(ownFiles)
    .filter((file) => !read.includes(realFile(file)));
  return unread.map((file) => `${file} is not read, since the configuration is in ${paths.config}`);
}
