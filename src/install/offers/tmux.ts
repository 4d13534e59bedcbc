import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { errorMessage } from '../../system/files.ts';
import { isInstalled } from '../../system/programs.ts';
import { shellQuote } from '../../system/shell-quote.ts';
import {
  assertReplaceable,
  BACKUP_DETAIL,
  naming,
  readUserFile,
  realFile,
  replaceUserFile,
} from '../../system/user-file.ts';
import { mergePlans } from '../merge-plans.ts';
import { withSetupLock } from '../receipt.ts';
import { BLOCK_START, TMUX_LINES, withBlock, withoutBlock } from '../tmux-block.ts';
import type { Offer, SetupContext, SetupPlan } from '../types.ts';

export const tmuxOffer: Offer = {
  flag: 'tmux',
  help: 'add focus reports and a border row for the banner to your tmux configuration',
  question: 'Let tmux report which terminal has the focus, and keep a border row for the banner?',
  isWorthAsking: ({ env }) => isInstalled('tmux', env),
  isShared: true,

  install(context) {
    const files = configFiles(context);
    // The last one that tmux loads, so that the block comes after any theme.
    const file = files.find(mentionsBlock) ?? files.at(-1) ?? join(context.paths.home, '.tmux.conf');
    const isNew = !existsSync(file);
    return planEdit(context, file, withBlock, `${isNew ? 'Create' : 'Edit'} tmux's configuration, ${file}`, [
      ...TMUX_LINES.map((line) => `add: ${line}`),
      ...(isNew ? [] : [BACKUP_DETAIL]),
      `a running tmux takes it up with: tmux source-file ${shellQuote(file)}`,
    ]);
  },

  undo(context) {
    const edit = (text: string | undefined) => text && withoutBlock(text);
    const plans = configFiles(context)
      .filter(mentionsBlock)
      .map((file): Partial<SetupPlan> => {
        try {
          const details = ['remove our block', BACKUP_DETAIL];
          return planEdit(context, file, edit, `Edit tmux's configuration, ${file}`, details);
        } catch (error) {
          return { notes: [errorMessage(error)] }; // A fault in tmux's file must not stop the removal of the hooks.
        }
      });
    return mergePlans(plans);
  },
};

/** tmux's configuration files that exist, in the order that it loads them. A link to an earlier one is left out. */
function configFiles({ paths: { home }, env: { XDG_CONFIG_HOME: xdg } }: SetupContext): string[] {
  const files = [
    join(home, '.tmux.conf'),
    ...(xdg && isAbsolute(xdg) ? [join(xdg, 'tmux/tmux.conf')] : []),
    join(home, '.config/tmux/tmux.conf'),
  ].filter((file) => existsSync(file));
  return files.filter((file) => file === files.find((other) => realFile(other) === realFile(file)));
}

function mentionsBlock(file: string): boolean {
  try {
    return readFileSync(file).includes(BLOCK_START);
  } catch {
    return false; // Setup cannot have edited what it cannot read.
  }
}

type Edit = (text: string | undefined) => string | undefined;

/** Applying reads the file afresh, so no edit since planning is lost. */
function planEdit({ paths }: SetupContext, file: string, edit: Edit, summary: string, details: string[]) {
  const ifChanged = (act: (after: string | undefined) => void) =>
    naming(file, () => {
      const before = readUserFile(file);
      const after = edit(before);
      if (after !== before) act(after);
      return after !== before;
    });
  const apply = () => withSetupLock(paths, () => void ifChanged((after) => replaceUserFile(file, after)));
  return ifChanged(() => assertReplaceable(file)) ? { changes: [{ summary, details, apply }] } : {};
}
