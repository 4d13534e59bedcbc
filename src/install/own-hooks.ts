// Hooks for a client that loads a whole file of ours, in whatever format: a flat list of hooks, or a script.
import { existsSync } from 'node:fs';
import { fail, ok, warn } from '../system/check.ts';
import { errorMessage } from '../system/files.ts';
import { RUN_SETUP } from './launcher.ts';
import { type OwnFile, ownFile } from './own-file.ts';
import { readTrace, rememberProfile, withSetupLock } from './receipt.ts';
import type { AgentSetup, HooksStep } from './types.ts';

export function ownHooks({ id, title, ...own }: Pick<AgentSetup, 'id' | 'title'> & Omit<OwnFile, 'noun'>): HooksStep {
  const step = ownFile({ ...own, noun: `${title}'s hooks,` });
  return {
    file: step.file,
    isIn: (file) => existsSync(file),

    // The receipt lists the file, so that removing another profile leaves the launcher for this one.
    install(context) {
      const { paths, env } = context;
      const file = step.file(env);
      const apply = () => withSetupLock(paths, () => rememberProfile(paths, { agent: id, file, trace: {} }));
      const record = readTrace(paths, file) ? [] : [{ summary: `Record that ${file} uses the launcher`, apply }];
      return { changes: [...record, ...(step.install(context).changes ?? [])] };
    },
    // The receipt's entry can stay, because `isIn` is false once the file has gone.
    undo: step.undo,

    check(scope) {
      const [name, file] = [`${title} hooks`, step.file(scope.env)];
      if (!existsSync(file)) return [fail(name, `${file} does not exist`, RUN_SETUP)];
      try {
        return [step.install(scope).changes ? warn(name, `${file} is out of date`, RUN_SETUP) : ok(name, file)];
      } catch (error) {
        return [fail(name, errorMessage(error), `Delete the file. ${RUN_SETUP}`)];
      }
    },
  };
}
