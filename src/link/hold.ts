// Waiting on the daemon for the person's answer. The hook shares this, so it takes Node built-ins only.
import type { Answer, Hold, HoldResult } from '../core/answers.ts';
import { asObject, parseJson } from '../system/json.ts';
import type { Paths } from '../system/paths.ts';
import { noteHandover } from './handover.ts';
import { withSocketPath } from './protocol.ts';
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
  /** Gives the answer to whoever waits for it. Once this has returned, the daemon is told that the answer arrived. */
  passOn(answer: Answer): void;
  /** Starts the daemon again if it has died. False when none will come. */
  revive(): boolean;
}

/**
 * Moves on to the next daemon when one dies or is upgraded. Ends without an answer when none comes, or the daemon
 * freezes. Rejects as `passOn` throws.
 */
export async function hold(paths: Paths, request: Hold, options: HoldOptions): Promise<HoldResult> {
  const since = Date.now();
  let isCarried = false;
  let lost: { pid?: number } | undefined;
  for (let waited = 0; ; waited += RETRY_MS) {
    const daemon = recordedDaemon(paths);
    const outcome = await holdOnce(paths, isCarried ? { ...request, since } : request, options);
    if (typeof outcome === 'object') return outcome;
    // Each daemon's end starts the wait for the next one afresh.
    if (outcome === 'lost' && (!lost || lost.pid !== daemon?.pid)) [lost, waited] = [{ pid: daemon?.pid }, 0];
    // A hook that blocks its session, and was not yet being held, does not wait for another daemon.
    const mayCarry = (lost || !request.blocks) && waited < HANDOVER_MS && options.isWanted();
    if (mayCarry && (successorOf(paths, daemon) || (lost && options.revive()))) isCarried = true;
    else if (lost || waited >= options.patienceMs) return UNREACHABLE;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

type Outcome = HoldResult | 'absent' | 'lost';

function connect(paths: Paths) {
  try {
    return withSocketPath(paths.socket, (path) => process.getBuiltinModule('node:net').connect({ path }));
  } catch {
    return undefined; // The socket's folder is gone.
  }
}

/** `absent`: no daemon listens. `lost`: it died or stopped before it had a result. */
function holdOnce(paths: Paths, request: Hold, { isWanted, passOn }: HoldOptions): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    const socket = connect(paths);
    if (!socket) return resolve('absent');
    let [text, missed] = ['', 0];
    let outcome: Outcome = 'absent';
    const giveUp = () => {
      if (typeof outcome === 'string') outcome = UNREACHABLE;
      socket.destroy();
    };
    const watch = setInterval(() => (++missed > MAX_MISSED_BEATS || !isWanted()) && giveUp(), HEARTBEAT_MS);
    const finish = () => {
      clearInterval(watch);
      resolve(outcome);
    };
    const take = (line: string) => {
      const result = asObject(parseJson(line)).value as HoldResult | undefined;
      outcome = result && !result.answer && result.ended === 'unreachable' ? 'lost' : (result ?? UNREACHABLE);
      try {
        if (result?.answer) {
          passOn(result.answer);
          if (result.sending) noteHandover(paths, result.sending, { to: 'session' });
        }
        // The socket closes in its own time. A hook exits before that, which spares it a good part of Node's streams.
        socket.unref().write('passed on\n', finish);
      } catch (error) {
        reject(error);
        socket.destroy();
      }
    };
    socket.setEncoding('utf8').on('error', () => {});
    socket.on('connect', () => {
      outcome = 'lost';
      socket.write(`${JSON.stringify({ type: 'hold', ...request })}\n`);
    });
    socket.on('data', (chunk: string) => {
      missed = 0;
      text = text ? text + chunk : chunk.trimStart();
      if (text.endsWith('\n')) take(text);
    });
    socket.on('close', finish);
  });
}
