import type { Command } from 'commander';
import { projectSettings } from '../config/projects.ts';
import { newSession, type Session } from '../core/session.ts';
import { daemonStatus } from '../link/client.ts';
import { type LogEntry, readLog, withoutSecrets } from '../store/log.ts';
import { readSessions } from '../store/store.ts';
import { findPaths } from '../system/paths.ts';
import { configInForce, scheduleIn } from './config-in-force.ts';
import { listWaiting } from './overview.ts';
import { pickSession } from './pick-session.ts';
import { SESSION_HELP } from './session-help.ts';
import { labelOf } from './session-label.ts';
import { readSilence, silenceWarnings } from './silence-warnings.ts';
import { tellNext, tellPast } from './story.ts';

const MAX_OTHERS = 5;

export function register(program: Command): void {
  program
    .command('why')
    .description('tell why it spoke or stayed quiet, and what comes next')
    .argument('[session]', `${SESSION_HELP}; without it, the one that was active last`)
    .action(why);
}

async function why(wanted: string | undefined): Promise<void> {
  const paths = findPaths(process.env);
  const config = configInForce(paths);
  const log = readLog(paths);
  const live = readSessions(paths);
  const known = latestFirst(log, live);
  const chosen = wanted === undefined ? known[0] : await pickSession(paths, known, wanted);
  if (!chosen) {
    console.log('No session has been heard from. If one is running, `nudge doctor` checks that the hooks work.');
    return;
  }
  const now = Date.now();
  const { id } = chosen;
  const session = live.find((each) => each.id === id);
  const waits = listWaiting(paths, now).flatMap((each) => (each.session.id === id ? each.wait : []));
  // An earlier version may have logged a secret.
  const entries = log.filter((entry) => entry.session === id).map(withoutSecrets);
  const others = wanted === undefined ? known.slice(1, 1 + MAX_OTHERS) : [];
  const silence = { ...readSilence(paths, config, now), running: (await daemonStatus(paths)) !== undefined };
  const project = session?.origin?.project;
  const schedule = scheduleIn(project, config, paths);
  const isFolderOff = projectSettings(config.projects, project, paths.home).enabled === false;
  const lines = [
    labelOf(chosen),
    ...tellPast(entries, now),
    '',
    ...tellNext({ session, waits, schedule, isFolderOff, snoozedUntil: silence.snoozedUntil, now }),
    ...silenceWarnings(silence, now),
  ];
  if (others.length > 0) lines.push('', `Other sessions: ${others.map((other) => labelOf(other)).join(', ')}`);
  console.log(lines.join('\n'));
}

/** Every session that has a record or is in the log. */
function latestFirst(log: LogEntry[], live: Session[]): Session[] {
  const records = new Map(live.map((session) => [session.id, session]));
  const known = new Map(records);
  for (const { session: id, name } of log) {
    if (id === undefined) continue;
    const label = name ?? known.get(id)?.name.label;
    known.delete(id);
    known.set(id, records.get(id) ?? { ...newSession(id), name: { label } });
  }
  return [...known.values()].reverse();
}
