import { readFileSync } from 'node:fs';
import type { Writer } from './files.ts';
import { isVisitor, thisMachine } from './machine.ts';

/** A process, told apart from a later one with the same pid by its start time. */
export interface ProcessId {
  pid: number;
  started?: string;
}

export interface ProcessFacts {
  parent: number;
  /** The executable's name. */
  name: string;
  started: string;
  /** It has exited, and its parent has not collected it. */
  zombie: boolean;
}

/** Undefined when there is no such process. Reads /proc on Linux; elsewhere it costs one run of `ps`. */
export function describeProcess(pid: number): ProcessFacts | undefined {
  try {
    return process.platform === 'linux' ? parseStat(readFileSync(`/proc/${pid}/stat`, 'utf8')) : askPs(pid);
  } catch {
    return undefined;
  }
}

function parseStat(stat: string): ProcessFacts {
  const nameEnd = stat.lastIndexOf(')');
  const fields = stat.slice(nameEnd + 2).split(' ');
  const name = stat.slice(stat.indexOf('(') + 1, nameEnd);
  return { parent: Number(fields[1]), name, started: fields[19] ?? '', zombie: fields[0] === 'Z' };
}

/**
 * Runs `ps` without execa, which the hook does not bundle. The time zone and locale are fixed because `lstart` follows
 * them.
 */
function askPs(pid: number): ProcessFacts | undefined {
  const { stdout } = process
    .getBuiltinModule('node:child_process')
    .spawnSync('/bin/ps', ['-o', 'ppid=', '-o', 'state=', '-o', 'lstart=', '-o', 'comm=', '-p', String(pid)], {
      env: { TZ: 'UTC', LC_ALL: 'C' },
      encoding: 'utf8',
      timeout: 2000,
    });
  const [, parent, state, started, command] = /^\s*(\d+)\s+(\S+)\s+(.+? \d{4})\s+(.*)/.exec(stdout ?? '') ?? [];
  if (!started || !command) return undefined;
  const name = command.slice(command.lastIndexOf('/') + 1).trim();
  return { parent: Number(parent), name, started, zombie: state?.startsWith('Z') === true };
}

export type Ancestor = ProcessFacts & { pid: number };

const MOST_ANCESTORS = 32;

/** The processes above this one, the nearest first, as far as they can be seen. */
export function listAncestors(): Ancestor[] {
  const found: Ancestor[] = [];
  for (let pid = process.ppid; pid > 0 && found.length < MOST_ANCESTORS; ) {
    const facts = describeProcess(pid);
    if (!facts) break;
    found.push({ ...facts, pid });
    pid = facts.parent;
  }
  return found;
}

export function identify(pid: number): ProcessId {
  return { pid, started: describeProcess(pid)?.started };
}

/**
 * Whether any process has this pid. It is cheap, but a later process may have been given the same pid.
 * A visitor cannot tell, so it takes every process to be alive.
 */
export const pidExists = (pid: number) => isVisitor() || isVisible(pid);

/** False for a process of another machine, whose pid means nothing here. */
export function hasExited({ pid, machine = thisMachine() }: Writer): boolean {
  return machine === thisMachine() && !isVisible(pid);
}

function isVisible(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export function isRunning({ pid, started }: ProcessId): boolean {
  if (isVisitor()) return true;
  if (!isVisible(pid)) return false;
  const facts = describeProcess(pid);
  // A process that exists but cannot be described counts as running.
  return !facts || (!facts.zombie && (started === undefined || facts.started === started));
}
