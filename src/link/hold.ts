// Waiting on the daemon for the person's answer. The hook shares this, so it takes Node built-ins only.
import type { Hold, HoldResult } from '../core/answers.ts';
import type { Paths } from '../system/paths.ts';
import { exchange } from './exchange.ts';
import { type Reply, withSocketPath } from './protocol.ts';
import { recordedDaemon, successorOf } from './spawn.ts';

export const HEARTBEAT_MS = 500;
/** Counted in our own ticks, so that a machine's sleep is not taken for a frozen daemon. */
const MAX_MISSED_BEATS = 8;
const RETRY_MS = 50;
const HANDOVER_MS = 15_000;
const UNREACHABLE: HoldResult = { ended: 'unreachable' };

export interface HoldOptions {
  /** How long to keep knocking, for a daemon that is just starting. */
  patienceMs: number;
  /** False once nobody is left to take the answer. A killed client signals nothing. */
  isWanted(): boolean;
}

/** Never rejects. It ends without an answer when the daemon dies or freezes, but moves on to an upgraded one. */
export async function hold(paths: Paths, request: Hold, { patienceMs, isWanted }: HoldOptions): Promise<HoldResult> {
  const since = Date.now();
  let isCarried = false;
  for (let waited = 0; ; waited += RETRY_MS) {
    const daemon = recordedDaemon(paths);
    const result = await holdOnce(paths, isCarried ? { ...request, since } : request, isWanted).catch(() => undefined);
    if (result && (result.answer || result.ended !== 'unreachable')) return result;
    // A hook that blocks its session, and was not yet being held, waits for no upgrade.
    const mayCarry = !request.blocks || Date.now() - since > HEARTBEAT_MS;
    const isReplaced = mayCarry && waited < HANDOVER_MS && isWanted() && successorOf(paths, daemon) !== undefined;
    isCarried ||= isReplaced;
    if (!isReplaced && (result || waited >= patienceMs)) return UNREACHABLE;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** Undefined when no daemon listens. */
function holdOnce(paths: Paths, request: Hold, isWanted: () => boolean): Promise<HoldResult | undefined> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let missed = 0;
    const hangUp = withSocketPath(paths.socket, (path) =>
      exchange(path, `${JSON.stringify({ type: 'hold', ...request })}\n`, {
        onData(chunk) {
          missed = 0;
          chunks.push(chunk);
        },
        onEnd(wasConnected) {
          clearInterval(watch);
          resolve(wasConnected ? resultOf(Buffer.concat(chunks).toString()) : undefined);
        },
      }),
    );
    const watch = setInterval(() => (++missed > MAX_MISSED_BEATS || !isWanted()) && hangUp(), HEARTBEAT_MS);
  });
}

function resultOf(text: string): HoldResult {
  try {
    const reply: Reply<HoldResult> = JSON.parse(text);
    return 'value' in reply ? reply.value : UNREACHABLE;
  } catch {
    return UNREACHABLE;
  }
}
