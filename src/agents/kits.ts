import type { Session } from '../core/session.ts';
import { AGENTS } from './index.ts';
import type { Kit, OwnInput } from './kit.ts';

/** Found by folder, so that an agent is listed once, and in a file that the hook can bundle. */
export const KITS: readonly Kit[] = await Promise.all(
  AGENTS.map(async ({ id }) => (await import(`./${id}/kit.ts`)).kit),
);

export const AGENT_SETUPS = KITS.map(({ install }) => install);

export function findKit(id: string | undefined): Kit | undefined {
  return KITS.find((kit) => kit.id === id);
}

/** How the session can be given a real prompt, if it can. */
export function ownInputOf({ origin }: Session): OwnInput | undefined {
  return origin?.hasInput ? findKit(origin.agent)?.input : undefined;
}
