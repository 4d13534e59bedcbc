import type { Command } from 'commander';
import { registerServe } from './link/serve.ts';

export function register(program: Command): void {
  const link = program.command('link').description('see and answer the sessions of other machines here');
  // Each is loaded on demand, since `link serve` runs for as long as its link lasts.
  link
    .command('add')
    .description('set voice-nudge up on another machine, or upgrade it, and link to it')
    .usage('[options] <name> [-- command...]')
    .argument('<name>', 'a name for the link; with no command, also the host as ssh takes it')
    .argument('[command...]', 'what runs a command there, such as: docker exec -i dev')
    .option('-y, --yes', 'make the changes without asking')
    .action(async (name, command, options) => (await import('./link/add.ts')).addLink(name, command, options));
  link
    .command('list')
    .description('say how each link stands')
    .option('--json', 'print it as JSON')
    .action(async (options) => (await import('./link/list.ts')).listLinks(options));
  link
    .command('remove')
    .description('delete a link; nothing changes on the other machine')
    .argument('<link>', "the link's name")
    .action(async (name) => (await import('./link/remove.ts')).removeLink(name));
  registerServe(link);
}
