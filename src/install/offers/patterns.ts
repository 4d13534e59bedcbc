import { hasPatterns } from '../../patterns/file.ts';
import { agentsInUse } from '../agents.ts';
import { mergePlans } from '../merge-plans.ts';
import { planPatternFile } from '../steps/pattern-file.ts';
import type { AgentSetup, Offer } from '../types.ts';

/** Removal leaves patterns.txt, which is the person's, and takes out the pattern hook with the other hooks. */
export const patternsOffer = (agents: readonly AgentSetup[]): Offer => ({
  flag: 'patterns',
  help: 'also ask about calls such as `git push` and `rm`, even where the agent would not',
  question: 'Be asked about these calls, even where the agent would run them unasked?',
  isWorthAsking: ({ paths, env }) => !hasPatterns(paths) && agentsInUse(agents, env).some(({ patterns }) => patterns),
  // Once patterns.txt exists, the agent's `hooks` step registers the pattern hook itself.
  install: (context) =>
    hasPatterns(context.paths)
      ? {}
      : mergePlans([
          planPatternFile(agents, context, { merge: false }),
          ...agentsInUse(agents, context.env).map(({ patterns }) => patterns?.step.install(context) ?? {}),
        ]),
});
