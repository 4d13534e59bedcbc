import type { Command } from 'commander';
import { isSilenced } from '../core/wait.ts';
import { writeLog } from '../store/log.ts';
import { apply, readSessions } from '../store/store.ts';
import { counted } from '../system/count.ts';
import { findPaths } from '../system/paths.ts';
import { pickSession } from './pick-session.ts';
import { SESSION_HELP } from './session-help.ts';

export function register(program: Command): void {
  program
    .command('clear')
    .description('drop what one session waits for, or every one')
    .argument('[session]', SESSION_HELP)
    .action(async (wanted: string | undefined) => {
      const paths = findPaths(process.env);
      const sessions = readSessions(paths);
      const chosen = wanted === undefined ? sessions : [await pickSession(paths, sessions, wanted)];
      const waiting = chosen.filter((session) => !session.waits.every(isSilenced));
      for (const { id } of waiting) {
        apply(paths, id, { type: 'silenced' });
        writeLog(paths, { session: id, event: 'clear', outcome: 'cleared by `nudge clear`' });
      }
      const count = waiting.length;
      console.log(count > 0 ? `Cleared ${counted(count, 'nudge')}.` : 'There was nothing to clear.');
    });
}
