import { loadConfig } from '../src/config/load.ts';
import { writeLog } from '../src/store/log.ts';
import { errorMessage } from '../src/system/files.ts';
import type { Paths } from '../src/system/paths.ts';
import type { Context } from './context.ts';
import { readSilences } from './settings.ts';

/** `debugLogOf` names the file that gets a copy of a session's decisions, if it has one. */
export function createContext(paths: Paths, debugLogOf: (session: string) => string | undefined): Context {
  const log: Context['log'] = (event, outcome, about) => {
    const logged = writeLog(paths, { event, outcome, ...about }, about?.session && debugLogOf(about.session));
    // Seen only under `nudge daemon run`.
    console.log([event, logged.session, logged.outcome, logged.text].filter(Boolean).join(': '));
  };
  return {
    paths,
    config: loadConfig(paths).config,
    silences: readSilences(paths),
    log,
    attempt(what, work, session) {
      const report = (error: unknown) => log('error', `${what}: ${errorMessage(error)}`, { session });
      try {
        Promise.resolve(work()).catch(report);
      } catch (error) {
        report(error);
      }
    },
  };
}
