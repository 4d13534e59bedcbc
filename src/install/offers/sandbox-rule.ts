import { AGENTS, agentsInUse } from '../agents.ts';
import { mergePlans } from '../merge-plans.ts';
import { sandboxRulesStep } from '../steps/sandbox-rules.ts';
import type { AgentInstall, Offer } from '../types.ts';

const stepsFor = (agents: readonly AgentInstall[]) =>
  agents.flatMap(({ sandbox }) => (sandbox ? [sandboxRulesStep(sandbox)] : []));

const WHO = AGENTS.flatMap(({ sandbox, title }) => (sandbox ? [title] : [])).join(' and ');

export const sandboxRuleOffer: Offer = {
  flag: 'sandbox-rule',
  help: `let ${WHO} run \`nudge note\` and \`nudge ask\` unprompted, outside its sandbox`,
  question: `Let ${WHO} run \`nudge note\` and \`nudge ask\` unprompted, outside its sandbox?`,
  isWorthAsking: ({ env }) => stepsFor(agentsInUse(env)).length > 0,
  shared: false,
  install(context) {
    const steps = stepsFor(agentsInUse(context.env));
    if (steps.length === 0) return { notes: [`--sandbox-rule is for ${WHO}, which was not found.`] };
    return mergePlans(steps.map((step) => step.install(context)));
  },
  undo: (context) => mergePlans(stepsFor(AGENTS).map((step) => step.undo(context))),
};
