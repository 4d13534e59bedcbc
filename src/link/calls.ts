// What passes over a link. The host says hello, the desk asks to watch, and the host tells of every session and then
// that it is ready. From then on the host tells of changes, and answers the desk's calls. It can call nothing itself.
import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import type { DeskEvent } from '../core/events.ts';
import { answerShape, sessionIdShape as session, typedShape } from '../core/shapes.ts';
import { MOST_LOGINS, MOST_VIEWERS } from '../core/viewer.ts';
import { count, exact, listOf, maybeFlag, millis, shown, token } from './bounds.ts';
import { MAX_STORY_LENGTH } from './host.ts';

/** Raise it when either side would misread the other. A key that one side does not know is ignored. */
export const PROTOCOL = 1;

/** Tells this daemon from every other. A machine's id would not, since images share one and a machine has many HOMEs. */
export const INSTANCE = randomUUID();

/** Its first two keys must never change, since they say which side to upgrade. */
export const helloShape = z.object({
  protocol: count,
  version: z.string().check(z.regex(/^[\w.+-]{1,40}$/)),
  instance: z.optional(token),
});

const counts = z.object({ given: count, passed: count, slipMs: z.optional(z.number()), known: maybeFlag });
const event = <const Type extends DeskEvent['type'], Shape extends z.core.$ZodShape>(type: Type, shape: Shape) =>
  z.object({ type: z.literal(type), ...shape });
const wait = token;

const eventShape = z.discriminatedUnion('type', [
  event('reminded', { wait, from: counts, passed: count, slipMs: z.optional(z.number()), isHeard: maybeFlag }),
  event('reminder-cut-off', { wait, to: counts }),
  event('reminders-skipped', { wait, from: counts, passed: count }),
  event('reminders-spent', { wait, from: counts }),
  event('reminder-held', { wait, why: z.enum(['in-sight', 'postponed']) }),
  event('made-known', { wait }),
  event('welcome-cut-off', { wait }),
  event('snoozed', { forMs: z.number(), thresholds: count }),
  event('renamed', { name: typedShape }),
  event('silenced', {}),
  event('marked', {
    marks: z.object({ typedInWindow: z.optional(token), banner: maybeFlag, pushed: z.optional(listOf(token, 100)) }),
  }),
  event('unsent-moved', {}),
]);

const sendingId = z.optional(z.uuid());

const commandShape = z.discriminatedUnion('do', [
  z.object({ do: z.literal('answer'), id: sendingId, prompt: token, answer: answerShape }),
  z.object({ do: z.literal('reply'), id: sendingId, text: typedShape }),
  z.object({ do: z.literal('record'), id: sendingId, event: eventShape }),
  z.object({ do: z.literal('keep-holding'), about: token, forMs: millis, isForPhone: maybeFlag }),
  z.object({ do: z.literal('banner'), label: z.optional(typedShape) }),
  z.object({
    do: z.literal('bid'),
    bid: z.object({ isAtDesk: z.boolean(), idleMs: z.optional(z.number()), hasPush: z.boolean() }),
  }),
  z.object({ do: z.literal('select-pane'), client: z.optional(token) }),
  z.object({ do: z.literal('end') }),
]);

const reason = shown();
const receiptShape = z.union([
  z.object({ ok: z.literal(true) }),
  z.object({ ok: z.literal(false), reason, fate: z.optional(z.enum(['unconfirmed', 'queued'])) }),
]);

const outcomeShape = z.union([
  z.object({ is: z.literal('delivered') }),
  z.object({ is: z.enum(['not-sent', 'unconfirmed', 'queued']), reason }),
]);

/** The length of a message bounds these. */
const text = z.string();
const itemShape = z.object({
  id: token,
  kind: z.enum(['prompt', 'message', 'call', 'notice']),
  text,
  tool: z.optional(exact(1000)),
  outcome: z.optional(z.enum(['done', 'failed'])),
});
const conversationShape = z.object({
  items: listOf(itemShape, 10_000),
  hasEarlier: z.boolean(),
  version: exact(1000),
  missing: z.optional(reason),
});

const excerpt = z.object({ start: text, leftOut: z.optional(count), end: z.optional(text) });
const toolCallShape = z.object({
  input: listOf(z.object({ name: text, value: excerpt }), 1000),
  output: z.optional(excerpt),
  returned: z.optional(excerpt),
});

const maybeSaid = z.optional(shown());
const logEntryShape = z.object({
  agoMs: z.number().check(z.gte(0), z.lte(1e13)),
  event: shown(40),
  outcome: shown(),
  ...{ rule: maybeSaid, matched: maybeSaid, text: maybeSaid },
});

const flag = z.boolean();
const viewerShape = z.object({
  login: z.optional(
    z.object({
      id: token,
      via: z.enum(['ssh', 'exec', 'main']),
      port: z.optional(count),
      ageMs: millis,
      otherAgesMs: listOf(millis, MOST_LOGINS),
    }),
  ),
  tmux: z.optional(
    z.object({ client: token, attached: flag, showsWindow: flag, paneActive: flag, zoomed: flag, focused: maybeFlag }),
  ),
});

const call = <Args extends z.core.$ZodShape, Result extends z.ZodMiniType>(args: Args, result: Result) => ({
  args: z.object(args),
  result,
});
const nothing = z.undefined();

/** What a desk may ask. The host checks `args`, and the desk checks `result`. */
export const CALLS = {
  /** Gives the host's clock. */
  ping: call({}, millis),
  attend: call({ isOnShow: z.boolean() }, nothing),
  /** `askedAt` is in the host's clock. It refuses a command that has lain in the pipe for long since. */
  send: call({ session, command: commandShape, askedAt: z.optional(millis) }, receiptShape),
  trace: call({ session, id: z.uuid() }, outcomeShape),
  conversation: call({ session, knownVersion: z.optional(text) }, z.optional(conversationShape)),
  story: call({ session }, listOf(logEntryShape, MAX_STORY_LENGTH)),
  toolCall: call({ session, item: token }, toolCallShape),
  viewers: call({ session }, listOf(viewerShape, MOST_VIEWERS)),
};

export type Method = keyof typeof CALLS;
export type Args<Name extends Method> = z.infer<(typeof CALLS)[Name]['args']>;
export type ResultOf<Name extends Method> = z.infer<(typeof CALLS)[Name]['result']>;

export const MAX_OPEN_CALLS = 2000;
