// Answers one Tab. It reads files, and asks the daemon only for the sessions of links.
import type { Command } from 'commander';
import { expectedAfter } from './expected.ts';
import { SHELLS, WANTS_FILE } from './shells.ts';

/** `load` gives the program with that subcommand, or else with all of them. */
export async function complete([name = '', ...args]: string[], load: (name?: string) => Promise<Command>) {
  const shell = SHELLS[name];
  if (!shell) return;
  const words = shell.wordsOf(args);
  const typed = (words.at(-1) ?? '').toLowerCase();
  const fits = (value: string) => value.toLowerCase().startsWith(typed);
  const expected = expectedAfter(await load(words.length > 1 ? words[0] : undefined), words);
  if (expected === 'file') {
    process.exitCode = WANTS_FILE;
    return;
  }
  const wanted = expected === 'link' ? (await import('./links.ts')).linkCandidates() : expected;
  const candidates = Array.isArray(wanted)
    ? wanted.filter(({ value }) => fits(value))
    : await (await import('./sessions.ts')).sessionCandidates(wanted, fits);
  process.stdout.write(candidates.map((candidate) => `${shell.lineOf(candidate, args)}\n`).join(''));
}
