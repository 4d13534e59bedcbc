#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { inOurTerms } from '../install/older-names.ts';
import { beforeCommand } from './before-command.ts';
import { CliError, USAGE_EXIT_CODE } from './cli-error.ts';

interface Subcommand {
  register(program: Command): void;
}

/** Loaded on demand, so that a command in a prompt or an agent's shell pays only for itself. */
const SUBCOMMANDS = new Map<string, () => Promise<Subcommand>>([
  ['setup', () => import('./setup.ts')],
  ['status', () => import('./status.ts')],
  ['why', () => import('./why.ts')],
  ['jump', () => import('./jump.ts')],
  ['panel', () => import('./panel.ts')],
  ['phone', () => import('./phone.ts')],
  ['answer', () => import('./answer.ts')],
  ['reply', () => import('./reply.ts')],
  ['deny', () => import('./deny.ts')],
  ['run', () => import('./run.ts')],
  ['sessions', () => import('./sessions.ts')],
  ['snooze', () => import('./snooze.ts')],
  ['pause', () => import('./pause.ts')],
  ['resume', () => import('./resume.ts')],
  ['mute', () => import('./mute.ts')],
  ['unmute', () => import('./unmute.ts')],
  ['clear', () => import('./clear.ts')],
  ['note', () => import('./note.ts')],
  ['ask', () => import('./ask.ts')],
  ['patterns', () => import('./patterns.ts')],
  ['link', () => import('./link.ts')],
  ['daemon', () => import('./daemon.ts')],
  ['update', () => import('./update.ts')],
  ['doctor', () => import('./doctor.ts')],
  ['demo', () => import('./demo.ts')],
  ['match', () => import('./match.ts')],
  ['completion', () => import('./completion.ts')],
]);

async function main(): Promise<void> {
  const program = new Command('nudge')
    .description('Speaks up when a coding agent is blocked on you, and only then.')
    .version(version)
    .enablePositionalOptions()
    .showHelpAfterError('(add --help for usage)')
    .addHelpText('after', '\nBegin with `nudge setup`, then `nudge doctor`. To uninstall: `nudge setup --remove`.')
    .exitOverride();
  const args = inOurTerms(process.argv.slice(2));
  const register = async (name = '') => {
    const named = SUBCOMMANDS.get(name);
    for (const load of named ? [named] : SUBCOMMANDS.values()) (await load()).register(program);
    return program;
  };
  // A Tab in a shell is no command: it starts no daemon, and its words are not ours to parse.
  if (args[0] === '--complete') return (await import('./completion/complete.ts')).complete(args.slice(1), register);
  await register(args[0]);
  program.hook('preAction', () => beforeCommand(args[0] ?? '', process.env));
  await program.parseAsync(args, { from: 'user' });
}

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
  process.exit(); // The reader, such as `head`, has seen enough.
});

main().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : USAGE_EXIT_CODE;
    return;
  }
  console.error(`nudge: ${error instanceof Error ? error.message : error}`);
  process.exitCode = error instanceof CliError ? error.exitCode : 1;
});
