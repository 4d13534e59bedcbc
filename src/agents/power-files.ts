// Files that grant power: whoever writes one can run commands or approve calls later, with no prompt.
// A call that names one is allowed once or not at all.
import { statSync } from 'node:fs';
import { dirname, isAbsolute, resolve } from 'node:path';
import { squawkConfigFile } from '../config/squawk.ts';
import type { Env, Paths } from '../system/paths.ts';
import { realPath } from '../system/real-path.ts';

/** These count in any folder, with all that lies under them. */
const NAMES = [
  // Agents and editors
  '.claude .claude.json .mcp.json .codex .gemini .copilot .opencode opencode.json .cursor .vscode .idea',
  // Git and ssh
  '.git .gitconfig .gitmodules .githooks .husky .ssh',
  // Shells and tmux
  '.profile .bashrc .bash_profile .bash_login .bash_logout .bash_aliases .bashrc.d .kshrc .cshrc .tcshrc .login',
  '.zshenv .zprofile .zshrc .zlogin .zlogout .oh-my-zsh .envrc .xprofile .xinitrc .tmux.conf',
].flatMap((names) => names.split(' '));
const IN_CONFIG = ['fish', 'nushell', 'zsh', 'git', 'tmux', 'opencode', 'autostart', 'environment.d', 'systemd'];
const OF_SYSTEM =
  /^(\/private)?\/etc\/(profile|bash|zsh|zprofile|zlog|csh|fish|environment|gitconfig|sudoers|claude-code|codex)|^\/library\/application support\/claudecode/;

/** A call with more paths than this is not searched, and counts as naming one. */
const MOST_PATHS = 500;
const MAX_PATH_LENGTH = 4096;

export interface Surroundings {
  /** Where relative paths start. */
  folder: string;
  env: Env;
  paths: Paths;
  /** The agent's own settings, and the programs that its hooks run, wherever they are kept. */
  own: string[];
}

/** Every word of a command, or of other text, that could be a path. */
export function wordsOf(text: string): string[] {
  const unquoted = text.replace(/['"\\]/g, '');
  const quoted = Array.from(text.matchAll(/(['"])([^'"\n]+)\1/g), ([, , inside = '']) => inside);
  return [...quoted, ...unquoted.split(/[\s;&|<>()`=,:]+/)].filter(Boolean);
}

/** Whether the folder or any of the paths is such a file, lies in such a folder, or is a link to one. */
export function grantsPower(named: string[], around: Surroundings): boolean {
  const { folder, paths } = around;
  const distinct = [...new Set(named)].filter(({ length }) => length <= MAX_PATH_LENGTH);
  if (distinct.length > MOST_PATHS) return true;
  const roots = knownRoots(around).flatMap(spellingsOf);
  return ['.', ...distinct]
    .map((path) => path.replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, () => paths.home))
    .flatMap((path) => spellingsOf(isAbsolute(path) ? path : `${folder}/${path}`))
    .some((path) => hasPowerName(path) || roots.some((root) => `${path}/`.startsWith(`${root}/`)));
}

/** A file with a second name may be any file at all. */
export function hasHardLinks(file: string): boolean {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.nlink > 1;
  } catch {
    return false; // It does not exist yet.
  }
}

/** In lower case, since macOS ignores it. */
const spellingsOf = (path: string) => [resolve(path), realPath(path)].map((each) => each.toLowerCase());

function hasPowerName(path: string): boolean {
  // Claude Code keeps ordinary checkouts in this one folder of its own.
  const parts = path.replaceAll('/.claude/worktrees/', '/').split('/');
  return OF_SYSTEM.test(path) || parts.some((part) => NAMES.includes(part));
}

/** Those in HOME are listed by path too, because each may be a link into a folder of dotfiles. */
function knownRoots({ env, paths, own }: Surroundings): string[] {
  const config = env.XDG_CONFIG_HOME || `${paths.home}/.config`;
  const program = process.argv[1];
  return [
    ...own,
    ...[paths.config, paths.configFile, paths.patterns, paths.state, paths.install, squawkConfigFile(paths)],
    ...(program ? [dirname(program)] : []),
    ...[env.CLAUDE_CONFIG_DIR, env.CODEX_HOME, env.BASH_ENV].flatMap((path) => path || []),
    ...NAMES.map((name) => `${paths.home}/${name}`),
    ...IN_CONFIG.map((name) => `${config}/${name}`),
  ];
}
