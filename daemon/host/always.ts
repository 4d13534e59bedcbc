import { findKit } from '../../src/agents/kits.ts';
import type { Rules } from '../../src/core/answers.ts';
import type { Paths } from '../../src/system/paths.ts';

/** Calls `allow` only once the rules can be saved, and resolves when they are. Rejects with a sentence for the person. */
export async function allowAlways(paths: Paths, agentId: string | undefined, chosen: Rules, allow: () => void) {
  const save = findKit(agentId)?.allowAlways;
  if (!save) throw new Error('This agent has no allow list.');
  await save(chosen, paths, allow);
}
