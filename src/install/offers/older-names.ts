import { OLDER_NAMES } from '../older-names.ts';
import { commandLink, lastingPath, userBin } from '../steps/link.ts';
import { otherCommand } from '../steps/older-names.ts';
import type { Offer, SetupContext, SetupPlan } from '../types.ts';

const NAMES = [...OLDER_NAMES.keys()];

export const hasOlderNameLinks = (context: SetupContext) => NAMES.some((name) => commandLink(context, name).isOurs);

export const olderNamesOffer: Offer = {
  flag: 'older-names',
  help: `link ${NAMES.join(', ')} into ~/.local/bin, where the name is free`,
  question: `Add ${NAMES.join(', ')} to your own commands, for scripts that were written for Nudge?`,
  isWorthAsking: (context) => NAMES.some((name) => !otherCommand(context, name)),
  isShared: true,

  install(context) {
    const plan: SetupPlan = { changes: [], notes: [] };
    for (const name of NAMES.filter((each) => !commandLink(context, each).isOurs)) {
      const other = otherCommand(context, name);
      if (other) plan.notes.push(`${other} is another program, and keeps its name.`);
      else plan.changes.push(...commandLink(context, name).making);
    }
    if (plan.changes.length > 0 && !lastingPath(context).includes(userBin(context))) {
      plan.notes.push(`${userBin(context)} is not on your PATH. Add it to use the older names.`);
    }
    return plan;
  },

  undo: (context) => ({ changes: NAMES.flatMap((name) => commandLink(context, name).deleting) }),
};
