// A host at the other end of a pair of streams, as lines of JSON.
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { createBirpc } from 'birpc';
import { shiftTimes } from '../core/clock.ts';
import type { SessionView } from '../core/view.ts';
import { isObject, parseJson } from '../system/json.ts';
import type { Host, ViewListener } from './host.ts';

export interface Pipe {
  input: Readable;
  output: Writable;
}

type HostSide = Omit<Host, 'watch'> & { watch(): void };
/** `now` is the host's clock, so that the times in a view mean an age and not a date. */
type DeskSide = { changed(change: { id: string; view?: SessionView; now: number }): void };

/** A smaller change in the gap between two clocks is only the time that a message took. */
const CLOCK_TOLERANCE_MS = 1000;
const DOWN = 'The link to its machine is down, so nothing was sent.';
const BROKE = 'The link to its machine went down before the session had confirmed this.';

function open<Remote extends object, Local extends object>({ input, output }: Pipe, local: Local, onClose: () => void) {
  const lines = createInterface({ input });
  const rpc = createBirpc<Remote, Local>(local, {
    post: (message) => output.write(`${JSON.stringify(message)}\n`),
    on: (take) =>
      lines.on('line', (line) => {
        const message = parseJson(line);
        if (isObject(message)) take(message);
      }),
    eventNames: ['watch', 'attend', 'changed'] as (keyof Remote)[],
    // A reply takes as long as its session does. The end of the pipe rejects what is still open.
    timeout: -1,
  });
  output.on('error', () => lines.close());
  lines.on('close', () => {
    rpc.$close();
    onClose();
  });
  return rpc;
}

/** Serves `host` until the pipe ends. */
export function serveHost(host: Host, pipe: Pipe): void {
  let unwatch: (() => void) | undefined;
  const side: HostSide = {
    watch() {
      unwatch ??= host.watch((id, view) => void desk.changed({ id, view, now: Date.now() }));
    },
    send: (session, command) => host.send(session, command),
    trace: (session, id) => host.trace(session, id),
    conversation: (session, knownVersion) => host.conversation(session, knownVersion ?? undefined),
    toolCall: (session, item) => host.toolCall(session, item),
    attend: (audience) => host.attend(audience),
  };
  const desk = open<DeskSide, HostSide>(pipe, side, () => {
    unwatch?.();
    host.attend('nobody');
  });
}

/** The host that `serveHost` serves at the other end. Its views come in this machine's clock, and go when the pipe ends. */
export function connectHost(pipe: Pipe): Host {
  const views = new Map<string, SessionView>();
  const listeners = new Set<ViewListener>();
  let offsetMs = 0;
  const tell = (id: string, view?: SessionView) => {
    if (view) views.set(id, view);
    else views.delete(id);
    for (const listener of listeners) listener(id, view);
  };
  const changed: DeskSide['changed'] = ({ id, view, now }) => {
    if (Math.abs(Date.now() - now - offsetMs) > CLOCK_TOLERANCE_MS) offsetMs = Date.now() - now;
    // Another machine's pids and variables mean nothing here, so its window is unknown.
    tell(id, view && { ...shiftTimes(view, offsetMs), place: { env: {} } });
  };
  const host = open<HostSide, DeskSide>(pipe, { changed }, () => [...views.keys()].map((id) => tell(id)));
  void host.watch();
  return {
    watch(listener) {
      listeners.add(listener);
      for (const [id, view] of views) listener(id, view);
      return () => listeners.delete(listener);
    },
    async send(session, command) {
      if (host.$closed) return { ok: false, reason: DOWN };
      return host.send(session, command).catch(() => ({ ok: false, reason: BROKE, fate: 'unconfirmed' }));
    },
    trace: (session, id) => host.trace(session, id).catch(() => ({ is: 'unconfirmed', reason: BROKE })),
    conversation: (session, knownVersion) => host.conversation(session, knownVersion),
    toolCall: (session, item) => host.toolCall(session, item),
    attend: (audience) => void host.attend(audience).catch(() => {}),
  };
}
