import type { Env } from '../../system/paths.ts';
import { AGENTS, agentsInUse } from '../agents.ts';
import { mergePlans } from '../merge-plans.ts';
import { askRulesStep } from '../steps/settings.ts';
import { skillStep } from '../steps/skill.ts';
import type { AgentInstall, Offer } from '../types.ts';

const stepsFor = (agents: readonly AgentInstall[]) =>
  agents.flatMap((agent) => (agent.ask ? [skillStep(agent.ask), askRulesStep(agent)] : []));

/** The plugin brings the skill, but can allow nothing. */
const neededSteps = (env: Env) =>
  agentsInUse(env).flatMap((agent) =>
    agent.findPlugin?.(env)?.isEverywhere ? [askRulesStep(agent)] : stepsFor([agent]),
  );

export const askOffer: Offer = {
  flag: 'ask',
  help: 'teach the agent `nudge ask`, and let it run that unprompted',
  question: 'Let the agent put a question to you in the panel, in the middle of its work?',
  isWorthAsking: () => true,
  shared: false,
  install: (context) => mergePlans(neededSteps(context.env).map((step) => step.install(context))),
  undo: (context) => mergePlans(stepsFor(AGENTS).map((step) => step.undo(context))),
};
