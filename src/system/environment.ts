import type { Env } from './paths.ts';
import { run } from './run.ts';

/**
 * Another process's variables, as /proc gives them: `NAME=value` entries between NULs. Empty where macOS keeps them back.
 * `ps -E` puts them after the arguments with only spaces between, so a value that holds ` WORD=` is cut short there.
 */
export async function environFromPs(pid: number, env: Env): Promise<string> {
  const ask = (flags: string) => run('ps', [flags, '-o', 'command=', '-p', String(pid)], { env, timeoutMs: 2000 });
  const [bare, whole] = await Promise.all([ask('-ww'), ask('-wwE')]);
  const command = bare.stdout.trimEnd();
  if (!command || !whole.stdout.startsWith(command)) return '';
  return whole.stdout
    .slice(command.length)
    .trim()
    .replace(/ (?=[A-Za-z_]\w*=)/g, '\0');
}
