import { type Command, Option } from 'commander';
import { findPaths } from '../system/paths.ts';
import { readRemotes } from './remotes.ts';
import { shortStatus } from './status/short.ts';

export function register(program: Command): void {
  program
    .command('status')
    .description('show who waits, for what, since when, and the next reminder')
    .option('--json', 'print it as JSON')
    .addOption(
      new Option('--short', 'one short line for a status bar or prompt; empty when nobody waits').conflicts('json'),
    )
    .addOption(new Option('--watch', 'keep a table up to date until Ctrl-C').conflicts(['json', 'short']))
    .action(async ({ json, short, watch }: { json?: boolean; short?: boolean; watch?: boolean }) => {
      const paths = findPaths(process.env);
      if (short) {
        const line = shortStatus(paths, await readRemotes(paths), Date.now());
        if (line) console.log(line);
        return;
      }
      // Loaded late, so that a prompt does not pay for the config's schema.
      if (watch) return (await import('./status/watch.ts')).watchStatus(paths);
      return (await import('./status/full.ts')).printStatus(paths, { json });
    });
}
