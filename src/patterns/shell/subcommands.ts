import type { Command } from './commands.ts';
import { programName } from './wrappers.ts';

/**
 * Where a program's subcommand may start once its own options are passed over, as `push` does in `git -C shop push`.
 * Which options take a value is not known, so a word after an option counts both as its value and as the subcommand.
 */
export function subcommandStarts({ words = [], starts }: Command, program: string): number[] {
  const commandStarts = new Set(starts);
  const found: number[] = [];
  let expects: 'subcommand' | 'value' | undefined;
  let offset = 0;
  for (const word of words) {
    if (expects && /^[-+]/.test(word)) expects = /^--no-|=/.test(word) ? 'subcommand' : 'value';
    else if (expects) {
      found.push(offset);
      expects = expects === 'value' ? 'subcommand' : undefined;
    }
    if (commandStarts.has(offset) && programName(word) === program) expects = 'subcommand';
    offset += word.length + 1;
  }
  return found;
}
