// In an agent team, a teammate with a pane of its own is a full session that reports to its lead.
import { readFileSync } from 'node:fs';
import type { AgentEvent } from '../../core/events.ts';
import { type Asker, type Need, wordsFor } from '../../core/need.ts';
import type { Env } from '../../system/paths.ts';
import { describeProcess } from '../../system/process.ts';
import { linkTerm, spokenName, toUse } from '../wording.ts';

/** Newer clients mark a teammate as unattended. In older ones only the flags that it was started with give it away. */
export function isTeammate(env: Env, platform = process.platform): boolean {
  if (!env.CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS) return false;
  // A client that does not name its process called the launcher, perhaps through a shell.
  const caller = Number(env.NUDGE_CALLER);
  const pids = env.CLAUDE_PID ? [Number(env.CLAUDE_PID)] : [caller, describeProcess(caller)?.parent];
  return pids.some((pid) => {
    const words = pid ? argumentsOf(pid, platform) : [];
    return words.includes('--agent-id') && words.includes('--team-name');
  });
}

function argumentsOf(pid: number, platform: NodeJS.Platform): string[] {
  try {
    if (platform === 'linux') return readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
    // The hook cannot carry execa. Without -ww, ps may cut the line short.
    return process
      .getBuiltinModule('node:child_process')
      .execFileSync('/bin/ps', ['-ww', '-o', 'args=', '-p', String(pid)], {
        env: {},
        encoding: 'utf8',
        stdio: 'pipe',
        timeout: 2000,
      })
      .split(/\s+/);
  } catch {
    return []; // Better one nudge too many from a teammate than none from a lead.
  }
}

/** A teammate's dialog opens in its lead, with only a notification such as "tester needs permission for Bash". */
export function teammateDialog(message = ''): AgentEvent {
  const [, name = '', wanted = ''] = /^(\S+) needs (.*[^.])/.exec(message) ?? [];
  const words = wordsFor(needOfTeammate(wanted, { is: 'teammate', name: spokenName(name) }));
  const subagent = `teammate ${name}`;
  return { type: 'dialog-opened', form: 'permission', ...words, call: subagent, subagent: { id: subagent } };
}

function needOfTeammate(wanted: string, who: Asker): Need {
  const [, tool, host] = /^permission for (.+)|^network access to (.+)/.exec(wanted) ?? [];
  if (host) return { is: 'networkFor', who, what: { spoken: linkTerm(`https://${host}`).spoken } };
  return tool ? toUse(tool, who, 'permissionFor') : { is: 'permission', who };
}
