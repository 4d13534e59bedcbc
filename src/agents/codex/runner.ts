// The Codex process that runs a hook. No payload says whether it is a terminal's, a script's or a shared one.
import { basename, isAbsolute } from 'node:path';
import { loadHookConfig } from '../../config/hook-config.ts';
import { readCommandLine } from '../../system/command-line.ts';
import type { Env, Paths } from '../../system/paths.ts';
import { describeProcess } from '../../system/process.ts';

export interface Runner {
  pid?: number;
  /** Its executable, where that is Codex's. */
  program?: string;
  args: string[];
  /** It may serve many sessions. One that cannot be read is taken so, since nothing of it is then trusted. */
  shared: boolean;
}

/** Codex starts a hook through the person's own shell. */
const SHELL = /^-?((ba|da|z|k|c|tc|fi|a|pw)?sh|nu)$/;
const OWN_APP = /^(codex[-_](tui|vscode|cli_rs|atlas|chatgpt_desktop)$|Codex )/;
const MOST_SHELLS = 3;
const TAKES_VALUE =
  /^(-[cimpsCa]|--(config|enable|disable|image|model|local-provider|profile|sandbox|cd|add-dir|ask-for-approval))$/;

export const isCodexProgram = (name: string) => /^codex/i.test(name);

export function findRunner(env: Env): Runner {
  let pid = Number(env.NUDGE_CALLER) || process.ppid;
  for (let shells = 0; shells < MOST_SHELLS; shells++) {
    const facts = describeProcess(pid);
    if (!facts || !SHELL.test(facts.name)) break;
    pid = facts.parent;
  }
  return describeRunner(pid);
}

export function describeRunner(pid: number): Runner {
  const line = pid > 1 ? readCommandLine(pid) : undefined;
  if (!line) return { args: [], shared: true };
  const { program, args } = line;
  const name = basename(program);
  return {
    pid,
    program: isAbsolute(program) && isCodexProgram(name) ? program : undefined,
    args,
    shared: args.includes('app-server') || name.endsWith('app-server'),
  };
}

/** Claude Code marks all that it starts. The setting is for a host that shows its threads to a person. */
export const isHostAttended = (env: Env, paths: Paths) => !env.CLAUDECODE && loadHookConfig(paths).sdk.attended;

/**
 * `originator` is the rollout's. It names whatever began the session, which another program may have resumed since.
 * `isAttended` decides for a program that runs an app-server of its own, and is none of Codex's own apps.
 */
export function isScripted(
  { args, shared }: Runner,
  originator: string | undefined,
  isAttended = () => false,
): boolean {
  const isHosted =
    args.includes('app-server') && !args.includes('--managed-daemon') && !OWN_APP.test(originator ?? 'codex-tui');
  if (shared) return isHosted && !isAttended();
  const verb = args.find((arg, index) => !arg.startsWith('-') && !TAKES_VALUE.test(args[index - 1] ?? '')) ?? '';
  if (verb === 'mcp-server') return true;
  const isResumed = args.includes('resume') || args.includes('fork');
  const saysScripted = /^(exec|e|review)$/.test(verb);
  if (isResumed || originator === undefined) return saysScripted;
  // Where arguments come split at spaces, a terminal's first prompt can look like a verb.
  return /^codex_(exec|sdk)/.test(originator) || (saysScripted && originator !== 'codex-tui');
}
