import { hasPatterns } from '../../patterns/file.ts';
import { agentsInUse } from '../agents.ts';
import { mergePlans } from '../merge-plans.ts';
import { planPatternFile } from '../steps/pattern-file.ts';
import { patternHookStep } from '../steps/settings.ts';
import type { Offer } from '../types.ts';

export const patternsOffer: Offer = {
  flag: 'patterns',
  help: 'also ask about calls such as `git push` and `rm`, even where the agent would not',
  question: 'Be asked about these calls, even where the agent would run them unasked?',
  isWorthAsking: ({ paths, env }) => !hasPatterns(paths) && agentsInUse(env).some(({ patterns }) => patterns),
  shared: false,
  // With a file already there, setup registers the hook as it does the others.
  install: (context) =>
    hasPatterns(context.paths)
      ? {}
      : mergePlans([
          planPatternFile(context, { merge: false }),
          ...agentsInUse(context.env).map((agent) => patternHookStep(agent).install(context)),
        ]),
  // The file is the person's, and the hook goes with the others.
  undo: () => ({}),
};
