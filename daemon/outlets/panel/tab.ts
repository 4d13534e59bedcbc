// One page that has proved itself: keeps its state in step, and carries out its calls.
import { createBirpc } from 'birpc';
import type { WebSocket } from 'ws';
import { errorMessage } from '../../../src/system/files.ts';
import { changeBetween } from '../../../src/ui/panel-changes.ts';
import type { PanelBackend, PanelState } from '../../../src/ui/panel-protocol.ts';
import { BEAT_MS, type CallName, type DaemonEnd, type PageEnd, RPC_OPTIONS } from '../../../src/ui/panel-wire.ts';

/** The backend has other methods, which are not for a page. */
const CALLS: Record<CallName, true> = { act: true, conversation: true, toolCall: true, outcome: true };

/** A page that misses this many is frozen, and no audience until it answers. The browser itself would answer a ping frame. */
const MOST_MISSED_BEATS = 4;

export function serveTab(socket: WebSocket, backend: PanelBackend): void {
  let latest: PanelState | undefined;
  let sent: PanelState | undefined;
  let unconfirmed = 0;
  let missedBeats = 0;
  let unsubscribe: (() => void) | undefined;
  const hangUp = () => socket.terminate();
  const isOpen = () => socket.readyState === socket.OPEN;

  const own: DaemonEnd = {
    ping() {},
    async call(name, args) {
      try {
        if (!Object.hasOwn(CALLS, name) || !isOpen()) throw new Error('That was not understood.');
        // In an array, JSON turns undefined into null.
        const given = args.map((arg) => arg ?? undefined);
        return { value: await Reflect.apply(backend[name], backend, given) };
      } catch (error) {
        return { refusal: errorMessage(error) };
      } finally {
        // The page sees what a call did before it sees the result.
        sendState();
      }
    },
  };
  const page = createBirpc<PageEnd, DaemonEnd>(own, {
    ...RPC_OPTIONS,
    post: (text) => socket.send(text),
    on: (hear) => socket.on('message', (data) => Promise.resolve(hear(String(data))).catch(hangUp)),
  });

  function sendState(): void {
    const change = changeBetween(sent, latest);
    sent = latest;
    if (!change) return;
    unconfirmed++;
    page.update(change).then(() => --unconfirmed === 0 && sendState(), hangUp);
  }

  function follow(): void {
    if (!isOpen()) return;
    unsubscribe ??= backend.subscribe((state) => {
      latest = state;
      // A page that falls behind gets one change for all that it missed.
      if (unconfirmed === 0) sendState();
    });
  }

  function leave(): void {
    unsubscribe?.();
    unsubscribe = undefined;
  }

  async function beat(): Promise<void> {
    if (missedBeats === MOST_MISSED_BEATS) leave();
    if (missedBeats++ > 0) return;
    await page.beat();
    missedBeats = 0;
    follow();
  }

  const beats = setInterval(() => beat().catch(hangUp), BEAT_MS);
  socket.on('close', () => {
    clearInterval(beats);
    leave();
  });
  follow();
}
