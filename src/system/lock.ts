import { readlinkSync, symlinkSync } from 'node:fs';
import { errorCode, inFolderOf, removeFile, type Writer } from './files.ts';
import { thisMachine } from './machine.ts';
import { hasExited } from './process.ts';
import { sleepSync } from './sleep-sync.ts';

/** Holders keep a lock for about a millisecond. One that keeps it this long is frozen, and must not stall a hook. */
const FROZEN_AFTER_MS = 1500;
const RETRY_MS = 2;

/**
 * Runs `work` while no other process does for the same `lock`. The lock is a symlink that names its holder.
 * A frozen holder loses it: `isHeld` tells that holder, and `onEvicted` tells whoever took it away.
 */
export function withLock<T>(lock: string, work: (isHeld: () => boolean) => T, onEvicted?: (holder: Writer) => void): T {
  const { release, isHeld } = acquire(lock, onEvicted);
  try {
    return work(isHeld);
  } finally {
    release();
  }
}

/** Blocks until the lock is ours, and returns what releases it. */
export const acquireLock = (lock: string): (() => void) => acquire(lock).release;

function acquire(lock: string, onEvicted?: (holder: Writer) => void) {
  const token = `${process.pid}-${Math.random().toString(36).slice(2)}@${thisMachine()}`;
  let holder: string | undefined;
  let heldMs = 0;
  while (!take(lock, token)) {
    const current = holderOf(lock);
    heldMs = current === holder ? heldMs + RETRY_MS : 0;
    holder = current;
    const writer = { pid: Number.parseInt(holder ?? '', 10), machine: holder?.split('@')[1] };
    if (holder && (heldMs > FROZEN_AFTER_MS || hasExited(writer))) {
      evict(lock, holder);
      onEvicted?.(writer);
    } else {
      sleepSync(RETRY_MS);
    }
  }
  return { release: () => removeIfHeldBy(lock, token), isHeld: () => holderOf(lock) === token };
}

function take(lock: string, token: string): boolean {
  try {
    inFolderOf(lock, () => symlinkSync(token, lock));
    return true;
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    throw error;
  }
}

function holderOf(lock: string): string | undefined {
  try {
    return readlinkSync(lock);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    if (errorCode(error) === 'EINVAL') return 'not a link';
    throw error;
  }
}

function removeIfHeldBy(lock: string, holder: string): void {
  if (holderOf(lock) === holder) removeFile(lock);
}

/**
 * Removes a holder's lock. Eviction has a lock of its own, or a second waiter could remove the lock that the first just
 * took.
 */
function evict(lock: string, holder: string): void {
  withLock(`${lock}~`, () => removeIfHeldBy(lock, holder));
}
