import type { Command } from 'commander';
import { findPaths } from '../system/paths.ts';
import { demandDelivery, listed, outOfReach, sendAnswer, textOf, waitersOf } from './answer/sending.ts';
import { oneLine } from './answer/text.ts';
import { CliError, usageError } from './cli-error.ts';
import { refuseAgents } from './person-only.ts';
import { SESSION_HELP } from './session-help.ts';
import { labelOf } from './session-label.ts';

export function register(program: Command): void {
  const command = program
    .command('deny')
    .description("refuse a session's permission dialog or plan")
    .argument('<session>', `${SESSION_HELP}, in quotes if it has a space`)
    .argument('[reason...]', 'for the agent: all that follows the session, dashes included')
    .option('--all', 'every dialog that the session has open; put it before the session')
    .passThroughOptions()
    .action((wanted: string, words: string[], { all }: { all?: boolean }): Promise<void> => {
      if (words[0] === '--all') throw usageError('put --all before the session.');
      return deny(wanted, textOf(words, command).trim() || undefined, all);
    });
}

async function deny(wanted: string, reason: string | undefined, all = false): Promise<void> {
  const paths = findPaths(process.env);
  await refuseAgents(paths, process.env);
  const { session, waiters } = await waitersOf(paths, wanted, reason);
  const label = oneLine(labelOf(session));
  const dialogs = waiters.filter(({ prompt }) => prompt?.kind === 'permission' || prompt?.kind === 'plan');
  if (waiters.length === 0) throw new CliError(`${label} has no dialog open.`);
  if (dialogs.length === 0) throw outOfReach(waiters, `${label} waits for something that cannot be denied from here`);
  if (dialogs.length > 1 && !all) {
    const advice = 'Take them with `nudge answer`, or use `nudge deny --all`';
    throw usageError(`${label} has ${dialogs.length} dialogs open. ${advice}:${listed(dialogs)}`);
  }
  for (const dialog of dialogs) {
    demandDelivery(await sendAnswer(paths, dialog, { type: 'deny', reason }));
    console.log(`Denied in ${label}: ${oneLine(dialog.text)}`);
  }
}
