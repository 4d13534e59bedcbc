import { KITS } from '../agents/kits.ts';
import type { Env } from '../system/paths.ts';
import type { AgentInstall } from './types.ts';

export const AGENTS: readonly AgentInstall[] = KITS.map(({ install }) => install);

/** The agents that the person has. With none, the first, so that setup may come before its installation. */
export function agentsInUse(env: Env): readonly AgentInstall[] {
  const present = AGENTS.filter((agent) => agent.isPresent(env));
  return present.length > 0 ? present : AGENTS.slice(0, 1);
}
