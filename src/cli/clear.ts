import type { Command } from 'commander';
import { isSilenced } from '../core/wait.ts';
import { readSessions } from '../store/store.ts';
import { counted } from '../system/count.ts';
import { findPaths, type Paths } from '../system/paths.ts';
import { linkWarnings } from './link-warnings.ts';
import { inReach, type Match, matchOf, pickSession, remoteMatches } from './pick-session.ts';
import { recordEvent } from './record-event.ts';
import { SESSION_HELP } from './session-help.ts';
import { settledRemotes } from './settled-remotes.ts';

export function register(program: Command): void {
  program
    .command('clear')
    .description('drop what one session waits for, or every one')
    .argument('[session]', SESSION_HELP)
    .action(async (wanted: string | undefined) => {
      const paths = findPaths(process.env);
      const chosen =
        wanted === undefined
          ? await everyOne(paths)
          : [inReach(await pickSession(paths, readSessions(paths), wanted), 'nothing was cleared')];
      const waiting = chosen.filter(
        ({ session, view }) => view?.waits.length || session?.waits.some((wait) => !isSilenced(wait)),
      );
      for (const { id } of waiting)
        await recordEvent(paths, id, { type: 'silenced' }, { event: 'clear', outcome: 'cleared by `nudge clear`' });
      const count = waiting.length;
      console.log(count > 0 ? `Cleared ${counted(count, 'nudge')}.` : 'There was nothing to clear.');
    });
}

async function everyOne(paths: Paths): Promise<Match[]> {
  const remotes = await settledRemotes(paths);
  for (const warning of linkWarnings(remotes.links, Date.now())) console.error(warning);
  return [...readSessions(paths).map(matchOf), ...remoteMatches(remotes)];
}
