import { readFileSync, readlinkSync } from 'node:fs';

export interface CommandLine {
  /** The executable's path. Without /proc, this is the name that it was started by, which may be relative. */
  program: string;
  /** Without /proc, an argument that holds a space comes as several. */
  args: string[];
}

/** Undefined when the process is gone or is another user's. Outside Linux, this costs two runs of `ps`. */
export function readCommandLine(pid: number): CommandLine | undefined {
  try {
    if (process.platform !== 'linux') return askPsForCommandLine(pid);
    const args = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0').slice(1, -1);
    // Linux adds " (deleted)" to the path once an upgrade has replaced the program's file.
    return { program: readlinkSync(`/proc/${pid}/exe`).replace(/ \(deleted\)$/, ''), args };
  } catch {
    return undefined;
  }
}

export function askPsForCommandLine(pid: number): CommandLine | undefined {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  const [program, line] = ['comm=', 'args='].map((column) =>
    spawnSync('/bin/ps', ['-ww', '-o', column, '-p', String(pid)], { encoding: 'utf8', timeout: 2000 }).stdout?.trim(),
  );
  if (!program || !line) return undefined;
  const rest = line.startsWith(program) ? line.slice(program.length) : line.replace(/^\S+/, '');
  return { program, args: rest.split(' ').filter((word) => word !== '') };
}
