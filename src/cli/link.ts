import type { Command } from 'commander';
import { registerServe } from './link/serve.ts';

export function register(program: Command): void {
  const link = program.command('link').description('see and answer the sessions of other machines here');
  registerServe(link);
}
