import type { SessionWindow } from '../types.ts';

/** Pixels to the side of where the window began. None is zero: a backend ends with its own move home. */
export const SHAKE_OFFSETS = [18, -18, 14, -14, 9, -9, 4];
export const SHAKE_STEP_MS = 45;

/** Two sessions can share a window. A shake that began during another would take a displaced position for home. */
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
