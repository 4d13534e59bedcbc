import type { Command } from 'commander';
import type { Answer, Request } from '../core/answers.ts';
import type { Waiter } from '../link/protocol.ts';
import { findPaths } from '../system/paths.ts';
import {
  demandDelivery,
  listed,
  outOfReach,
  readRequest,
  sendAnswer,
  sendReply,
  textOf,
  waitersOf,
} from './answer/sending.ts';
import { oneLine } from './answer/text.ts';
import { CliError, usageError } from './cli-error.ts';
import { refuseAgents } from './person-only.ts';
import { SESSION_HELP } from './session-help.ts';
import { labelOf } from './session-label.ts';

export function register(program: Command): void {
  const command = program
    .command('reply')
    .description("answer a session's question or `nudge ask`")
    .argument('<session>', `${SESSION_HELP}, in quotes if it has a space`)
    .argument('<text...>', 'all that follows the session, dashes included')
    .addHelpText('after', '\nIt exits 0 once the session has the reply, and 3 if the agent has only queued it.')
    .passThroughOptions()
    .action((wanted: string, words: string[]): Promise<void> => reply(wanted, textOf(words, command)));
}

async function reply(wanted: string, text: string): Promise<void> {
  const paths = findPaths(process.env);
  await refuseAgents(paths, process.env);
  if (!text.trim()) throw usageError('the reply is empty.');
  const { session, waiters } = await waitersOf(paths, wanted, text);
  const label = oneLine(labelOf(session));
  const waiter = questionAmong(waiters, label);
  const answer = answerTo(await readRequest(paths, waiter), text, label);
  demandDelivery(await (waiter.prompt ? sendAnswer(paths, waiter, answer) : sendReply(paths, waiter, text)));
  console.log(`Delivered to ${label}: ${oneLine(text)}`);
  if (waiter.prompt?.route?.via === 'hook') console.error(oneLine(waiter.prompt.route.note));
}

/** A question that holds the work up comes before one in prose. */
function questionAmong(waiters: Waiter[], label: string): Waiter {
  const open = waiters.filter(({ prompt }) => prompt?.kind === 'ask' || prompt?.kind === 'choice');
  if (open.length > 1)
    throw usageError(`${label} has ${open.length} questions open. Take them with \`nudge answer\`:${listed(open)}`);
  const found = open[0] ?? waiters.find(({ takesReply }) => takesReply);
  if (found) return found;
  if (waiters.length === 0) throw new CliError(`${label} has asked nothing, so nothing was sent.`);
  throw outOfReach(waiters, `${label} waits for something that takes no reply from here`);
}

function answerTo(request: Request | undefined, text: string, label: string): Answer {
  if (request?.kind !== 'choice') return { type: 'text', text };
  const [question, second] = request.questions;
  if (second) throw usageError(`${label} asks ${request.questions.length} things at once. Use \`nudge answer\`.`);
  const option = question?.options.find((each) => each.label.toLowerCase() === text.trim().toLowerCase());
  return { type: 'choices', choices: [[option?.label ?? text]] };
}
