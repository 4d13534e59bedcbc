import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { linksTo } from '../../system/user-file.ts';
import { OLDER_NAMES } from '../older-names.ts';
import { withSetupLock } from '../receipt.ts';
import { lastingPath, userBin } from '../steps/link.ts';
import { otherCommand, scriptFile } from '../steps/older-names.ts';
import type { Offer, SetupContext, SetupPlan } from '../types.ts';

const NAMES = [...OLDER_NAMES.keys()];
const linkFile = (context: SetupContext, name: string) => join(userBin(context), name);

const isOurLink = (context: SetupContext, name: string) => linksTo(linkFile(context, name), scriptFile(context, name));

export const hasOlderNameLinks = (context: SetupContext) => NAMES.some((name) => isOurLink(context, name));

export const olderNamesOffer: Offer = {
  flag: 'older-names',
  help: `link ${NAMES.join(', ')} into ~/.local/bin, where the name is free`,
  question: `Add ${NAMES.join(', ')} to your own commands, for scripts that were written for Nudge?`,
  isWorthAsking: (context) => NAMES.some((name) => !otherCommand(context, name)),
  isShared: true,

  install(context) {
    const plan: SetupPlan = { changes: [], notes: [] };
    for (const name of NAMES.filter((each) => !isOurLink(context, each))) {
      const other = otherCommand(context, name);
      const apply = () => {
        mkdirSync(userBin(context), { recursive: true });
        withSetupLock(context.paths, () => {
          if (!isOurLink(context, name)) symlinkSync(scriptFile(context, name), linkFile(context, name));
        });
      };
      if (other) plan.notes.push(`${other} is another program, and keeps its name.`);
      else plan.changes.push({ summary: `Link ${linkFile(context, name)} to the nudge command`, apply });
    }
    if (plan.changes.length > 0 && !lastingPath(context).includes(userBin(context))) {
      plan.notes.push(`${userBin(context)} is not on your PATH. Add it to use the older names.`);
    }
    return plan;
  },

  undo: (context) => ({
    changes: NAMES.filter((name) => isOurLink(context, name)).map((name) => ({
      summary: `Delete the link ${linkFile(context, name)}`,
      apply() {
        if (isOurLink(context, name)) rmSync(linkFile(context, name));
      },
    })),
  }),
};
