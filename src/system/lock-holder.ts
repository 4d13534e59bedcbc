import { readFileSync, statSync } from 'node:fs';
import { outputNow } from './run.ts';

/** The process that holds a `flock` on the file. Without /proc it costs a run of `lsof`, which names any that has it open. */
export function findLockHolder(file: string): number | undefined {
  try {
    if (process.platform !== 'linux')
      return Number.parseInt(outputNow('/usr/sbin/lsof', ['-t', file], {}) ?? '', 10) || undefined;
    const held = new RegExp(
      `^\\d+: FLOCK +\\w+ +WRITE +(\\d+) \\w+:\\w+:${statSync(file, { bigint: true }).ino} `,
      'm',
    );
    return Number(held.exec(readFileSync('/proc/locks', 'utf8'))?.[1]) || undefined;
  } catch {
    return undefined;
  }
}
