import type { Command } from 'commander';
import { snoozeAll, snoozedUntil } from '../config/pause.ts';
import { formatDuration, HOUR, parseDuration } from '../core/duration.ts';
import { scheduleOf } from '../core/view.ts';
import { readSessions } from '../store/store.ts';
import { findPaths, type Paths } from '../system/paths.ts';
import { usageError } from './cli-error.ts';
import { configInForce, scheduleIn } from './config-in-force.ts';
import { linkWarnings } from './link-warnings.ts';
import { inReach, pickSession } from './pick-session.ts';
import { recordEvent } from './record-event.ts';
import { SESSION_HELP } from './session-help.ts';
import { labelOf } from './session-label.ts';
import { settledRemotes } from './settled-remotes.ts';
import { clockTime } from './story.ts';

const MAX_SNOOZE_MS = 7 * 24 * HOUR;

export function register(program: Command): void {
  program
    .command('snooze')
    .description("postpone one session's reminders, or every one's")
    .usage('[session] <time | off>')
    .argument('<time...>', `such as 20m or 1h30m, or "off"; for one session, put before it ${SESSION_HELP}`)
    .action(async (words: string[]) => {
      const { wanted, forMs } = parseWords(words);
      const paths = findPaths(process.env);
      const now = Date.now();
      const until = forMs === 0 ? 0 : now + forMs;
      const whose = await (wanted === undefined ? snoozeEach(paths, until) : snoozeOne(paths, wanted, until));
      console.log(until ? `Snoozed ${whose} until ${clockTime(until, now)}.` : `Ended the snooze of ${whose}.`);
      const forAll = snoozedUntil(paths);
      if (forAll > Math.max(until, now)) {
        console.log(`Every session stays snoozed until ${clockTime(forAll, now)}. \`nudge snooze off\` ends that.`);
      }
    });
}

/** The time is the longest run of last words that is one, so that "20 min" needs no quotes. "off" is 0. */
function parseWords(words: string[]): { wanted?: string; forMs: number } {
  for (let split = 0; split < words.length; split++) {
    const time = words.slice(split).join(' ');
    const forMs = /^off$/i.test(time) ? 0 : parseDuration(time);
    if (forMs === undefined) continue;
    if (forMs <= MAX_SNOOZE_MS) return { wanted: split > 0 ? words.slice(0, split).join(' ') : undefined, forMs };
    const limit = formatDuration(MAX_SNOOZE_MS);
    throw usageError(`a snooze lasts ${limit} at most. \`nudge pause\` has no end.`);
  }
  throw usageError(`expected a time with its unit, such as 20m or 1h30m, or "off", and found "${words.at(-1)}".`);
}

async function snoozeEach(paths: Paths, until: number): Promise<string> {
  snoozeAll(paths, until);
  if (until) return 'every session';
  const { sessions: remote, links } = await settledRemotes(paths);
  for (const { id, snoozedUntil } of [...readSessions(paths), ...remote])
    if (snoozedUntil) await store(paths, id, 0, []);
  for (const warning of linkWarnings(links, Date.now())) console.error(warning);
  return 'every session';
}

async function snoozeOne(paths: Paths, wanted: string, until: number): Promise<string> {
  const match = inReach(await pickSession(paths, readSessions(paths), wanted), 'nothing was changed');
  const config = configInForce(paths);
  await store(
    paths,
    match.id,
    until,
    match.view ? scheduleOf(match.view, config) : scheduleIn(match.project, config, paths),
  );
  return labelOf(match);
}

function store(paths: Paths, id: string, until: number, schedule: readonly number[]): Promise<void> {
  const now = Date.now();
  const forMs = until && Math.max(1, until - now);
  const outcome = until ? `snoozed until ${clockTime(until, now)}` : 'ended by `nudge snooze off`';
  return recordEvent(paths, id, { type: 'snoozed', forMs, thresholds: schedule.length }, { event: 'snooze', outcome });
}
