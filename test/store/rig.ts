import { apply } from '../../src/store/store.ts';

/** Stores steps of test/core/steps.ts, and returns the session. */
export const store = (paths, steps, id = 's') =>
  steps.map(({ at, ...event }) => apply(paths, id, event, at)).at(-1).session;

/** An event that changes nothing, so that the store only catches up with the files. */
export const LOOK = { type: 'marked', marks: {} };

/** Stores the event. `meanwhile` runs once, under the lock, between the store's read and its write. */
export function storeDuring(paths, { at, type, ...event }, meanwhile) {
  let todo = [meanwhile];
  const read = () => {
    const [work] = todo;
    todo = [];
    work?.();
    return type;
  };
  return apply(paths, 's', Object.defineProperty(event, 'type', { get: read }), at).session;
}
