// Commands that people know from Nudge, and what each one means here. The `nudge` command loads this at every start.

/** Each name's arguments, as arguments of `nudge`. Listing a name here makes setup install and remove it. */
export const OLDER_NAMES: ReadonlyMap<string, (args: string[]) => string[]> = new Map([
  ['nudge-ask', (args: string[]) => ['ask', ...args]],
  ['nudge-claude', fromNudgeClaude],
  ['nudge-setup', fromNudgeSetup],
  ['nudge-update', (args: string[]) => ['update', ...args]],
]);

/** Nudge's asks nothing, seeds the default patterns, and leaves its person with the other names. */
function fromNudgeSetup(args: string[]): string[] {
  return ['setup', '--yes', ...(args.includes('--remove') ? [] : ['--patterns', '--older-names']), ...args];
}

function fromNudgeClaude(args: string[]): string[] {
  const [first = ''] = args;
  if (['attach', 'list', 'prune'].includes(first)) return ['sessions', ...args];
  return ['--help', '-h'].includes(first) ? ['run', '--help'] : ['run', 'claude', ...args];
}

/** An older name's script runs `nudge NAME ARGS…`. Any other arguments come back as they are. */
export function inOurTerms(args: string[]): string[] {
  return OLDER_NAMES.get(args[0] ?? '')?.(args.slice(1)) ?? args;
}
