import type { ServerResponse } from 'node:http';
import type { PanelBackend, PanelState } from '../../../src/ui/panel-protocol.ts';

const HEARTBEAT_MS = 5000;

/** Writes each state as a line of JSON until the reader goes. One that falls behind gets only the newest. */
export function streamState(backend: PanelBackend, response: ServerResponse, options: { popover: boolean }): void {
  let unsent: PanelState | undefined;
  const flush = () => {
    if (!unsent || response.writableNeedDrain) return;
    response.write(`${JSON.stringify(unsent)}\n`);
    unsent = undefined;
  };
  response.setHeader('Content-Type', 'application/x-ndjson; charset=utf-8');
  const unsubscribe = backend.subscribe((state) => {
    unsent = state;
    flush();
  }, options);
  const heartbeat = setInterval(() => response.writableNeedDrain || response.write('\n'), HEARTBEAT_MS);
  response.on('drain', flush).on('close', () => {
    clearInterval(heartbeat);
    unsubscribe();
  });
}
