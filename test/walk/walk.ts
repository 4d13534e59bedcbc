// Seeded walks, and replays of them.
import { createRandom } from '../soak/random.ts';
import type { Driver, Move } from './types.ts';
import { openWalker, type Walker } from './walker.ts';

export interface Stretch {
  taken: Move[];
  error?: Error;
}

/** Aborted to end every walk after its current step, so that each still removes its clients and its HOME. */
export const interruption = new AbortController();

async function inFreshHome(driver: Driver, go: (walker: Walker) => Promise<void>): Promise<Stretch> {
  if (interruption.signal.aborted) return { taken: [] };
  const cleanups = [];
  let walker: Walker | undefined;
  try {
    walker = await openWalker(driver, (cleanup) => cleanups.unshift(cleanup));
    await go(walker);
    return { taken: walker.taken };
  } catch (error) {
    return { taken: walker?.taken ?? [], error };
  } finally {
    for (const cleanup of cleanups) await cleanup();
  }
}

export function walk(driver: Driver, seed: string, steps: number): Promise<Stretch> {
  const dice = createRandom(seed, 'walk');
  return inFreshHome(driver, async (walker) => {
    while (walker.taken.length < steps && !interruption.signal.aborted) await walker.take(walker.pick(dice));
  });
}

/** A move that does not fit where it now stands is left out. */
export function replay(driver: Driver, moves: Move[]): Promise<Stretch> {
  return inFreshHome(driver, async (walker) => {
    for (const move of moves) if (!interruption.signal.aborted && walker.fits(move.name)) await walker.take(move);
  });
}
