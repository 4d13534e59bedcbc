// Waiting on the daemon for the person's answer. The hook shares this, so it takes Node built-ins only.
import type { Answer, Hold, HoldResult } from '../core/answers.ts';
import { asObject, parseJson } from '../system/json.ts';
import type { Paths } from '../system/paths.ts';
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
}

/** Ends without an answer when the daemon dies or freezes, but moves on to an upgraded one. Rejects as `passOn` throws. */
export async function hold(paths: Paths, request: Hold, options: HoldOptions): Promise<HoldResult> {
  const since = Date.now();
  let isCarried = false;
  for (let waited = 0; ; waited += RETRY_MS) {
    const daemon = recordedDaemon(paths);
    const result = await holdOnce(paths, isCarried ? { ...request, since } : request, options);
    if (result && (result.answer || result.ended !== 'unreachable')) return result;
    // A hook that blocks its session, and was not yet being held, does not wait for an upgrade.
    const mayCarry = !request.blocks || Date.now() - since > HEARTBEAT_MS;
    const isReplaced =
      mayCarry && waited < HANDOVER_MS && options.isWanted() && successorOf(paths, daemon) !== undefined;
    isCarried ||= isReplaced;
    if (!isReplaced && (result || waited >= options.patienceMs)) return UNREACHABLE;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function connect(paths: Paths) {
  try {
    return withSocketPath(paths.socket, (path) => process.getBuiltinModule('node:net').connect({ path }));
  } catch {
    return undefined; // The socket's folder is gone.
  }
}

/** Undefined when no daemon listens. */
function holdOnce(paths: Paths, request: Hold, { isWanted, passOn }: HoldOptions): Promise<HoldResult | undefined> {
  return new Promise((resolve, reject) => {
    const socket = connect(paths);
    if (!socket) return resolve(undefined);
    let [text, missed] = ['', 0];
    let result: HoldResult | undefined;
    const watch = setInterval(() => (++missed > MAX_MISSED_BEATS || !isWanted()) && socket.destroy(), HEARTBEAT_MS);
    const take = (line: string) => {
      result = (asObject(parseJson(line)).value as HoldResult | undefined) ?? UNREACHABLE;
      try {
        if (result.answer) passOn(result.answer);
        socket.end('passed on\n', () => socket.destroy());
      } catch (error) {
        reject(error);
        socket.destroy();
      }
    };
    socket.setEncoding('utf8').on('error', () => {});
    socket.on('connect', () => {
      result = UNREACHABLE;
      socket.write(`${JSON.stringify({ type: 'hold', ...request })}\n`);
    });
    socket.on('data', (chunk: string) => {
      missed = 0;
      text = text ? text + chunk : chunk.trimStart();
      if (text.endsWith('\n')) take(text);
    });
    socket.on('close', () => {
      clearInterval(watch);
      resolve(result);
    });
  });
}
