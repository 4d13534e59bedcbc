import { Argument, type Command } from 'commander';
import { SHELLS } from './completion/shells.ts';

export function register(program: Command): void {
  program
    .command('completion')
    .description('print the script that completes commands, options and session names')
    .addArgument(new Argument('<shell>', 'the shell that it is for').choices(Object.keys(SHELLS)))
    .addHelpText(
      'after',
      `\n${Object.values(SHELLS)
        .map(({ advice }) => advice)
        .join('\n')}`,
    )
    .action((shell: string) => void process.stdout.write(SHELLS[shell]?.script ?? ''));
}
