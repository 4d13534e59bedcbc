import { join } from 'node:path';
import type { Command } from 'commander';
import { isMuted } from '../config/mute.ts';
import type { LogEntry } from '../core/log-entry.ts';
import { earnsReminders } from '../core/wait.ts';
import { readLog } from '../store/log.ts';
import { readSession } from '../store/store.ts';
import { findPaths } from '../system/paths.ts';
import { poll } from '../system/poll.ts';
import { CliError } from './cli-error.ts';
import { configInForce } from './config-in-force.ts';
import { catchInterruption } from './interruption.ts';
import { sendEvent } from './rehearsal/send-event.ts';
import { buildStage, type Stage } from './rehearsal/stage.ts';

/** Far enough apart for one line to end before the next is due. */
const SCHEDULE = ['2s', '10s', '18s'];
const TIMEOUT_MS = 120_000;
const INTERRUPTED_EXIT_CODE = 130;

const FINISHED = { id: 'demo-finished', title: 'Update the changelog', message: 'Done. The changelog is up to date.' };
const ASKING = { id: 'demo-asking', title: 'Fix login redirect', message: 'The tests pass. Want me to commit this?' };

export function register(program: Command): void {
  program
    .command('demo')
    .description('hear two sample sessions, one asking and one finished; changes nothing of yours')
    .action(async () => {
      const { env } = process;
      const paths = findPaths(env);
      const stage = buildStage({ paths, env, config: configInForce(paths) }, SCHEDULE);
      const interrupted = catchInterruption();
      try {
        await play(stage, interrupted);
      } finally {
        await stage.strike();
      }
      if (interrupted.aborted) process.exitCode = INTERRUPTED_EXIT_CODE;
    });
}

async function play({ paths, env }: Stage, interrupted: AbortSignal): Promise<void> {
  console.log(`Two sample sessions, with reminders at ${SCHEDULE.join(', ')} in place of minutes.\n`);
  for (const { id, title, message } of [FINISHED, ASKING]) {
    const session = { id, title, project: join(paths.home, id) };
    await sendEvent(paths, env, session, { type: 'start' });
    await sendEvent(paths, env, session, { type: 'prompt', text: title });
    await sendEvent(paths, env, session, { type: 'stop', text: message });
    const isWaiting = readSession(paths, id).waits.length > 0;
    console.log(`  "${title}" ${isWaiting ? 'has asked a question, and waits.' : 'has finished its work.'}`);
  }
  console.log();

  let log: LogEntry[] = [];
  const isOver = await poll(() => {
    const retired = !readSession(paths, ASKING.id).waits.some(earnsReminders);
    const printed = log.length;
    log = readLog(paths);
    for (const { event, text } of log.slice(printed)) if (event === 'reminder') console.log(`  ${text}`);
    return retired || interrupted.aborted;
  }, TIMEOUT_MS);
  if (interrupted.aborted) return;
  if (!isOver || !log.some(({ event }) => event === 'reminder')) {
    const errors = log.filter(({ event }) => event === 'error').map(({ outcome }) => `\n  ${outcome}`);
    throw new CliError(`the demo's reminders did not come. \`nudge doctor\` looks for the cause.${errors.join('')}`);
  }

  console.log('\nThat was the last reminder, so the nudge is retired. The finished session was never mentioned.');
  if (isMuted(paths)) console.log('You heard nothing because the voice is muted. `nudge unmute` brings it back.');
  else if (!log.some(({ event, outcome }) => event === 'speech' && outcome.startsWith('spoken'))) {
    console.log('You heard nothing because no speech engine worked here. `nudge doctor` says what is missing.');
  }
}
