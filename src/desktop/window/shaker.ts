import type { SessionWindow } from '../types.ts';

/** Pixels to the side of where the window began. None is zero, because each backend moves the window back itself. */
export const SHAKE_OFFSETS = [18, -18, 14, -14, 9, -9, 4];
export const SHAKE_STEP_MS = 45;

/**
 * Runs one shake of a window at a time. Two sessions can share one, and a second shake would return it to a displaced
 * position.
 */
export function createShaker() {
  const running = new Map<string, Promise<void>>();
  let closed = false;
  return {
    shake({ id, shake }: SessionWindow): Promise<void> {
      if (closed) return Promise.reject(new Error('The desktop is closed.'));
      const shaking = running.get(id) ?? shake().finally(() => running.delete(id));
      running.set(id, shaking);
      return shaking;
    },
    async close(): Promise<void> {
      closed = true;
      await Promise.allSettled(running.values());
    },
  };
}
