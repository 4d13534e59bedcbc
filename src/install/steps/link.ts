import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { shellQuote } from '../../system/shell-quote.ts';
import { isLink, linksTo, realFile } from '../../system/user-file.ts';
import { shimFile } from '../launcher.ts';
import { withSetupLock } from '../receipt.ts';
import type { SetupContext, SetupStep } from '../types.ts';

export const userBin = ({ paths }: SetupContext) => join(paths.home, '.local/bin');

/** The link in ~/.local/bin to our command of that name, and the changes that make and delete it. */
export function commandLink(context: SetupContext, name: string) {
  const [file, target] = [join(userBin(context), name), join(context.paths.bin, name)];
  const isOurs = () => linksTo(file, target);
  const make = () => {
    mkdirSync(dirname(file), { recursive: true });
    withSetupLock(context.paths, () => void (isOurs() || symlinkSync(target, file)));
  };
  const remove = () => void (isOurs() && rmSync(file));
  return {
    file,
    isOurs: isOurs(),
    making: [{ summary: `Link ${file} to the nudge command`, apply: make }],
    deleting: isOurs() ? [{ summary: `Delete the link ${file}`, apply: remove }] : [],
  };
}

/** PATH as a new terminal will have it: without what npx, an npm script or an agent's session added. */
export function lastingPath({ env, paths }: SetupContext): string[] {
  return (env.PATH ?? '')
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => resolve(folder))
    .filter((folder) => folder !== paths.bin && !folder.endsWith('/node_modules/.bin'))
    .filter((folder) => !existsSync(join(folder, '../.claude-plugin')));
}

function findOnPath(context: SetupContext): string | undefined {
  return lastingPath(context)
    .map((folder) => join(folder, 'nudge'))
    .find((file) => existsSync(file));
}

function isThisCopy({ paths, dist }: SetupContext, file: string): boolean {
  return [shimFile(paths), join(dist, 'cli.js')].map(realFile).includes(realFile(file));
}

/** What runs this copy from the person's own shell, once setup is through. */
export function typedCommand(context: SetupContext): string {
  const onPath = findOnPath(context);
  if (onPath && isThisCopy(context, onPath)) return 'nudge';
  return commandLink(context, 'nudge').isOurs ? '~/.local/bin/nudge' : shellQuote(shimFile(context.paths));
}

/** Puts `nudge` on PATH where it is missing. */
export const linkStep: SetupStep = {
  isShared: true,

  install(context) {
    const { file: link, making } = commandLink(context, 'nudge');
    const shim = shimFile(context.paths);
    const onPath = findOnPath(context);
    const existing = onPath ?? (isLink(link) || existsSync(link) ? link : undefined);
    if (existing && !isThisCopy(context, existing)) {
      return { notes: [`${existing} is not this copy of voice-nudge, and stays as it is. Run this one as ${shim}.`] };
    }
    if (onPath) return {};

    const advice = `To run \`nudge\` by name, put this in your shell's startup file: export PATH="$HOME/.local/bin:$PATH"`;
    const reachable = lastingPath(context).includes(dirname(link));
    const notes = reachable ? [] : [`${dirname(link)} is not on your PATH. ${advice}`];
    return { changes: existing ? [] : making, notes };
  },

  undo: (context) => ({ changes: commandLink(context, 'nudge').deleting }),
};
