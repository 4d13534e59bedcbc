import type { Env } from '../system/paths.ts';
import type { AgentSetup, HooksStep, SetupScope } from './types.ts';

/** The agents that the person has. With none, the first is returned, so that setup can run before it is installed. */
export function agentsInUse(agents: readonly AgentSetup[], env: Env): readonly AgentSetup[] {
  const present = agents.filter((agent) => agent.isPresent(env));
  return present.length > 0 ? present : agents.slice(0, 1);
}

export function hasOurHooks(hooks: HooksStep, { paths, env }: SetupScope): boolean {
  try {
    return hooks.isIn(hooks.file(env), paths);
  } catch {
    return false; // The step's own check names the fault in the file.
  }
}

export function whyPatternsAreQuiet(agents: readonly AgentSetup[], env: Env): { cause: string; fix: string }[] {
  return agentsInUse(agents, env).flatMap(({ patterns }) => patterns?.whyQuiet(env) ?? []);
}
