// Serves a host to the desk at the other end of a pair of streams. calls.ts has the protocol.
import { version } from '../../package.json';
import type { SessionView } from '../core/view.ts';
import { errorMessage } from '../system/files.ts';
import type { JsonObject } from '../system/json.ts';
import { isModest } from './bounds.ts';
import { type Args, CALLS, INSTANCE, MAX_OPEN_CALLS, type Method, PROTOCOL, type ResultOf } from './calls.ts';
import { onBeat, type Pipe, PipeEnd } from './channel.ts';
import { frameOf, MAX_FRAME_LENGTH } from './frames.ts';
import type { Host } from './host.ts';
import { sendOnce, traceSent } from './receipts.ts';

/** A desk that is silent for this many beats in a row has gone. */
const MOST_SILENT_BEATS = 2;
const LATE_MS = 5000;
const LATE = { ok: false, reason: 'It took too long to reach its machine, so nothing was done.' } as const;

type Serve = { [Name in Method]: (args: Args<Name>) => ResultOf<Name> | Promise<ResultOf<Name>> };

/** Resolves once the pipe has ended or the desk has gone. `host` is watched only when a desk has accepted it. */
export function serveHost(host: Host, pipe: Pipe): Promise<void> {
  const serve: Serve = {
    ping: () => Date.now(),
    attend: ({ isOnShow }) => void host.attend(isOnShow),
    send: ({ session, command, askedAt = Infinity }) =>
      Date.now() - askedAt > LATE_MS ? LATE : sendOnce(host, session, command),
    trace: ({ session, id }) => traceSent(host, session, id),
    conversation: ({ session, knownVersion }) => host.conversation(session, knownVersion),
    story: async ({ session }) =>
      (await host.story(session)).map(({ at, ...entry }) => ({ ...entry, agoMs: Math.max(0, Date.now() - at) })),
    toolCall: ({ session, item }) => host.toolCall(session, item),
    viewers: ({ session }) => host.viewers(session),
  };
  /** While the desk is slow to read, only each session's newest view waits for it. */
  const unsent = new Map<string, SessionView | undefined>();
  let unwatch: (() => void) | undefined;
  let [openCalls, silentBeats] = [0, 0];

  function flush(): void {
    for (const [id, view] of unsent) channel.write(viewFrame(id, view));
    unsent.clear();
  }

  function watch(): void {
    unwatch = host.watch((id, view) => {
      unsent.set(id, view);
      if (!pipe.output.writableNeedDrain) flush();
    });
    flush();
    channel.write(frameOf('ready'));
  }

  async function obey(method: unknown, args: unknown): Promise<unknown> {
    const name = typeof method === 'string' && Object.hasOwn(CALLS, method) ? (method as Method) : undefined;
    const checked = name && CALLS[name].args.safeParse(args).data;
    if (!name || !checked) throw new Error(`voice-nudge ${version} on its machine does not understand that.`);
    if (openCalls > MAX_OPEN_CALLS) throw new Error('Its machine is too busy.');
    return serve[name](checked as never);
  }

  async function answer({ id, method, args }: JsonObject): Promise<void> {
    if (typeof id !== 'number') return;
    openCalls++;
    const frame = await obey(method, args)
      .then((value) => fitting('result', { id, value }) ?? frameOf('result', { id, error: 'It is too large to show.' }))
      .catch((error) => frameOf('result', { id, error: errorMessage(error) }));
    openCalls--;
    // The desk must see what a command has changed before it hears that the command is done.
    flush();
    channel.write(frame);
  }

  const stopBeats = onBeat(() => {
    silentBeats = channel.hasHeard ? 0 : silentBeats + 1;
    channel.hasHeard = false;
    if (silentBeats >= MOST_SILENT_BEATS) channel.close();
  });
  let onEnd = () => {};
  const channel = new PipeEnd(pipe, {
    onFrame({ type, fields }) {
      if (type === 'watch' && !unwatch) watch();
      else if (type === 'call' && unwatch) void answer(fields);
    },
    onEnd: () => onEnd(),
  });
  // The first beat may come at once.
  channel.hasHeard = true;
  pipe.output.on('drain', flush);
  channel.write(frameOf('hello', { protocol: PROTOCOL, version, instance: INSTANCE }));
  return new Promise<void>((resolve) => {
    onEnd = resolve;
  }).then(() => {
    stopBeats();
    if (!unwatch) return;
    unwatch();
    host.attend(false);
  });
}

/** Undefined for a message that a desk would refuse. */
function fitting(type: string, fields: object): string | undefined {
  const frame = isModest(fields) ? frameOf(type, fields) : undefined;
  return frame && frame.length <= MAX_FRAME_LENGTH ? frame : undefined;
}

/** Prompts that are too large stay in the terminal, and the person still hears of their waits. */
function viewFrame(id: string, whole: SessionView | undefined): string {
  const now = Date.now();
  const view = whole && { ...whole, place: undefined, unsent: undefined };
  return (
    fitting('view', { id, now, view }) ??
    fitting('view', { id, now, view: { ...view, prompts: [], leases: [] } }) ??
    frameOf('view', { id, now })
  );
}
