// Codex warns at each start when it has hooks in config.toml as well as in hooks.json.
import { readStart } from '../../system/files.ts';
import type { Env } from '../../system/paths.ts';
import { inCodexHome } from './install-rule.ts';
import { EVENTS } from './install-strict.ts';

const MAX_BYTES = 1024 * 1024;
const EVENT = `["']?\\b(${EVENTS})\\b["']?`;
/** An event's group, as a table or inline. `[hooks.state]`, where Codex keeps its trust, has neither. */
const GROUP = new RegExp(`\\[\\[\\s*["']?hooks["']?\\s*\\.\\s*${EVENT}|${EVENT}\\s*=\\s*\\[\\s*\\{`);

export const isAboutBothFiles = (warning: string) => warning.startsWith('loading hooks from both');

export const HOW_TO_JOIN =
  "Both sets of hooks run. To end the warning, move config.toml's to the end of hooks.json, and trust them again.";

export function warnOfBothFiles(env: Env): string[] {
  const file = inCodexHome(env, 'config.toml');
  try {
    if (!GROUP.test(readStart(file, MAX_BYTES)?.text.replace(/(^|\s)#.*/g, '') ?? '')) return [];
  } catch {
    return []; // Codex reports a configuration that it cannot read.
  }
  return [`${file} has hooks too, so with ours in hooks.json Codex will warn at each start. ${HOW_TO_JOIN}`];
}
