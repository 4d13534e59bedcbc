import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Env } from '../../system/paths.ts';

/** The folder names that the session's editor window may show, likeliest first. */
export async function workspaceNames(project: string | undefined, env: Env): Promise<string[]> {
  const opened = await openedFolders(env);
  const folders = opened.length > 0 ? opened : foldersAbove(project, env.HOME);
  return folders.map((folder) => basename(folder)).filter(Boolean);
}

/**
 * Reads the folders from the file that Claude Code's editor extension keeps for a window. The token in that file is not
 * passed on.
 */
async function openedFolders({
  CLAUDE_CODE_SSE_PORT: port = '',
  CLAUDE_CONFIG_DIR,
  HOME = '',
}: Env): Promise<string[]> {
  if (!/^\d+$/.test(port)) return [];
  try {
    const file = join(CLAUDE_CONFIG_DIR ?? join(HOME, '.claude'), 'ide', `${port}.lock`);
    const folders: unknown = JSON.parse(await readFile(file, 'utf8')).workspaceFolders;
    return Array.isArray(folders) ? folders.filter((folder) => typeof folder === 'string') : [];
  } catch {
    return []; // The window has been reloaded since the session began.
  }
}

/** A session may have been started below the folder that its editor has open. */
function foldersAbove(folder: string | undefined, home: string | undefined): string[] {
  if (!folder) return [];
  const parent = dirname(folder);
  return folder === home || parent === home || parent === folder ? [folder] : [folder, ...foldersAbove(parent, home)];
}
