// The settings that a folder gives to the sessions in it and under it. The hook bundles this.
import { isAbsolute, join } from 'node:path';
import { realPath } from '../system/real-path.ts';

export interface ProjectSettings {
  enabled?: boolean;
  schedule?: number[];
}

/** By folder, as the person wrote it. */
export type Projects = Record<string, ProjectSettings>;

/** A relative folder is refused, because the hook and the daemon run in different ones. */
export const isFolderKey = (key: string) => /^(\/|~(\/|$))/.test(key.trim());

/** Each setting comes from the deepest folder that gives it. With no folders listed, the disk is not touched. */
export function projectSettings(projects: Projects, project: string | undefined, home: string): ProjectSettings {
  const entries = Object.entries(projects).filter(([key]) => isFolderKey(key));
  if (entries.length === 0 || !project || !isAbsolute(project)) return {};
  const realFolder = (path: string) => join(realPath(path), '/');
  const place = realFolder(project);
  const above = entries
    .map(([key, settings]) => ({ folder: realFolder(key.trim().replace(/^~/, () => home)), settings }))
    .filter(({ folder }) => place.startsWith(folder))
    .sort((a, b) => b.folder.length - a.folder.length)
    .map(({ settings }) => settings);
  return {
    enabled: above.find(({ enabled }) => enabled !== undefined)?.enabled,
    schedule: above.find(({ schedule }) => schedule)?.schedule,
  };
}

/** One folder's value as an object, with its keys in lower case. `false` is short for `{ "enabled": false }`. */
export function spelledOut(value: unknown): unknown {
  if (typeof value === 'boolean' || value === null) return { enabled: value ?? undefined };
  if (typeof value !== 'object' || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key.toLowerCase(), each ?? undefined]));
}
