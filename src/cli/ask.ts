import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Command } from 'commander';
import { forOthers } from '../../matcher/private.ts';
import { isPaused } from '../config/pause.ts';
import { type Answer, type HoldResult, MAX_ANSWER_LENGTH } from '../core/answers.ts';
import { HOUR, parseDuration, SECOND } from '../core/duration.ts';
import { oneLine } from '../core/line.ts';
import { isSessionId, runnerOf } from '../core/session.ts';
import { holderOf } from '../core/wait.ts';
import { hold } from '../link/hold.ts';
import { ensureDaemon, recordedDaemon, reviveDaemon } from '../link/spawn.ts';
import { writeLog } from '../store/log.ts';
import { apply, readSession } from '../store/store.ts';
import { isVisitor } from '../system/machine.ts';
import { distFolder } from '../system/package.ts';
import { findPaths, type Paths } from '../system/paths.ts';
import { isRunning, pidExists } from '../system/process.ts';
import { type AgentShell, findAgentShell, outsideSandbox } from './agent-shell.ts';
import { CliError, usageError } from './cli-error.ts';

const TIMED_OUT = 124;
const CANCELLED = 130;
const MAX_TIMEOUT_MS = 24 * HOUR;
const DAEMON_START_MS = 15 * SECOND;
const PAUSED = 'nudges are paused, so the question was not answered. `nudge resume` ends the pause.';

interface Options {
  timeout: string;
  session?: string;
}

interface Asker {
  paths: Paths;
  id: string;
  shell?: AgentShell;
}

export function register(program: Command): void {
  program
    .command('ask')
    .description('put a question to the person in the panel, and print their answer')
    .argument('<question...>', 'what to ask')
    .option('--timeout <time>', 'how long to wait, such as 90s or 10m', '5m')
    .option('--session <id>', 'the session that asks, where the environment does not name one')
    // A question may begin with a dash.
    .allowUnknownOption()
    .helpOption('--help')
    .addHelpText('after', '\nExit codes: 0 answered, 130 cancelled, 124 timed out, 2 wrong usage, 1 anything else.')
    .action(ask);
}

async function ask(words: string[], options: Options): Promise<void> {
  const { env } = process;
  const question = questionOf(words);
  const timeoutMs = parseDuration(options.timeout);
  if (!timeoutMs || timeoutMs > MAX_TIMEOUT_MS) {
    throw usageError(`--timeout takes a time such as 90s or 10m, up to 24h, not "${options.timeout}".`);
  }
  const paths = findPaths(env);
  const shell = await findAgentShell(env, paths);
  const id = options.session ?? shell?.session ?? `ask-${process.pid}`;
  if (!isSessionId(id)) throw usageError(`"${id}" cannot be a session id.`);
  if (shell && !shell.isAttended) throw new CliError('no one attends this run, so nobody was asked.');

  if (isPaused(paths)) throw new CliError(PAUSED);
  const isStopped = existsSync(paths.stoppedFile);
  outsideSandbox(paths, shell, () => ensureDaemon(paths, env, distFolder, { thorough: true }));
  // One that was stopped may still run in the foreground, so it gets one knock.
  const result = await waitForAnswer({ paths, id, shell }, question, timeoutMs, isStopped ? 0 : DAEMON_START_MS);
  if (result.answer?.type !== 'text') throw failure(result, paths, options);
}

function questionOf(words: string[]): string {
  const option = words.find((word) => /^--[a-z][a-z-]*(=\S*)?$/i.test(word));
  if (option) throw usageError(`unknown option ${option}. If it is part of the question, quote the whole.`);
  const question = words.join(' ').trim();
  if (!question) throw usageError("the question is empty. Try: nudge ask 'Which database should I use?'");
  if (question.length <= MAX_ANSWER_LENGTH) return question;
  throw usageError(`a question is ${MAX_ANSWER_LENGTH} characters at most.`);
}

/** The question is on the session's record for as long as this takes, which earns it reminders. */
async function waitForAnswer({ paths, id, shell }: Asker, question: string, expireAfterMs: number, patienceMs: number) {
  const parent = process.ppid;
  const text = oneLine(forOthers(question)) || 'There is a question for you in the panel.';
  // However the process ends, short of SIGKILL. After that, the daemon drops the wait.
  let about = '';
  process.once('exit', () => dropWait(paths, id, about));
  process.once('SIGINT', () => quit('cancelled.', CANCELLED));
  for (const signal of ['SIGTERM', 'SIGHUP']) process.once(signal, () => quit(`ended by ${signal}.`, 1));

  // A sandbox's pid means nothing to the daemon, so the daemon stands in as the holder and goes by the connection.
  const holderPid = isVisitor() ? (recordedDaemon(paths)?.pid ?? 0) : process.pid;
  const event = { type: 'ask-opened', text, holderPid, folder: basename(process.cwd()) } as const;
  const { session, at } = outsideSandbox(paths, shell, () => apply(paths, id, event, Date.now()));
  about = session?.waits.find((wait) => wait.at === at && holderOf(wait) === holderPid)?.id ?? '';
  writeLog(paths, { session: id, event: 'ask', outcome: 'question asked', text });
  // A killed client leaves its shell behind, which is our parent.
  const runner = session && runnerOf(session);
  const client = runner && isRunning(runner) ? runner.pid : undefined;
  const isWanted = () => process.ppid === parent && (client === undefined || pidExists(client));
  const request = { kind: 'ask', question } as const;
  const passOn = (answer: Answer) => {
    if (answer.type === 'text') console.log(answer.text);
    dropWait(paths, id, about);
  };
  const revive = () => reviveDaemon(paths, process.env, distFolder);
  return hold(
    paths,
    { session: id, about, request, blocks: false, expireAfterMs },
    { patienceMs, isWanted, passOn, revive },
  );
}

function dropWait(paths: Paths, id: string, wait: string): void {
  try {
    if (readSession(paths, id).waits.some((each) => each.id === wait))
      apply(paths, id, { type: 'hold-released', wait });
  } catch {
    // The daemon drops it once we are gone, and an answer must keep its exit code.
  }
}

function quit(message: string, exitCode: number): never {
  console.error(`nudge: ${message}`);
  process.exit(exitCode);
}

function failure(result: HoldResult, paths: Paths, { timeout }: Options): CliError {
  if (result.answer) return new CliError('the question was dismissed.', CANCELLED);
  if (result.ended === 'expired') return new CliError(`no answer came within ${timeout}.`, TIMED_OUT);
  if (result.ended === 'paused') return new CliError(PAUSED);
  if (existsSync(paths.stoppedFile)) return new CliError('the daemon is stopped. `nudge daemon start` starts it.');
  const reasons = {
    declined: 'the daemon did not take the question. `nudge why` may tell why.',
    withdrawn: 'the question was withdrawn before it was answered.',
    unreachable: 'the daemon does not answer. `nudge doctor` checks it.',
  };
  return new CliError(reasons[result.ended]);
}
