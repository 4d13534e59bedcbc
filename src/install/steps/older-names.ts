import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { shellQuote } from '../../system/shell-quote.ts';
import { isLink, readUserFile, realFile } from '../../system/user-file.ts';
import { writeWhole } from '../../system/write-whole.ts';
import { shimFile } from '../launcher.ts';
import { OLDER_NAMES } from '../older-names.ts';
import type { SetupContext, SetupStep } from '../types.ts';
import { lastingPath, userBin } from './link.ts';

const scriptFile = ({ paths }: SetupContext, name: string) => join(paths.bin, name);

/** Someone else's command of that name, which ours must neither replace nor hide. */
export function otherCommand(context: SetupContext, name: string): string | undefined {
  return [...lastingPath(context), userBin(context)]
    .map((folder) => join(folder, name))
    .find((file) => (existsSync(file) || isLink(file)) && realFile(file) !== realFile(scriptFile(context, name)));
}

/** A script for each free name, in the folder that an agent's shell has on its PATH. Removal deletes that folder. */
export const olderNamesStep: SetupStep = {
  isShared: true,

  install(context) {
    const script = (name: string) => `#!/bin/sh\nexec ${shellQuote(shimFile(context.paths))} ${name} "$@"\n`;
    const names = [...OLDER_NAMES.keys()].filter(
      (name) => !otherCommand(context, name) && readUserFile(scriptFile(context, name)) !== script(name),
    );
    if (names.length === 0) return {};
    const apply = () => {
      for (const name of names) writeWhole(scriptFile(context, name), script(name), { mode: 0o755 });
    };
    return { changes: [{ summary: `Write aliases in ${context.paths.bin}: ${names.join(', ')}`, apply }] };
  },
};
