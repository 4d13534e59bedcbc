// The schemas of what the page sends. The page itself takes only their types, from panel-protocol.ts.
import * as z from 'zod/mini';
import { MAX_ANSWER_LENGTH } from '../core/answers.ts';
import { answerShape, deskSessionShape as session, typedShape } from '../core/shapes.ts';

const MAX_SNOOZE_MINUTES = 7 * 24 * 60;
/** 0 ends the snooze. */
const minutes = z.number().check(z.gte(0), z.lte(MAX_SNOOZE_MINUTES));

/** Names one sending, which is carried out once however often it arrives. Another try needs another id. */
const id = z.optional(z.uuid());

export const actionShape = z.union([
  z.object({ do: z.literal('answer'), id, session, prompt: z.string(), answer: answerShape }),
  z.object({ do: z.literal(['jump', 'end', 'clear']), session }),
  /** `id` is that of the kept words. */
  z.object({ do: z.literal('discard'), id: z.string() }),
  z.object({ do: z.literal('snooze'), session, minutes }),
  z.object({ do: z.literal('snooze-all'), minutes }),
  z.object({ do: z.literal('reply'), id, session, text: typedShape }),
  /** An empty name restores the session's own. */
  z.object({ do: z.literal('rename'), session, name: typedShape }),
  /** For the tray's popover, which cannot leave its own address. */
  z.object({ do: z.literal('open-link'), address: z.string() }),
  z.object({ do: z.literal('toggle'), id: z.string(), on: z.boolean() }),
]);

const draft = z.pipe(
  z.string(),
  z.transform((text) => text.slice(0, MAX_ANSWER_LENGTH)),
);

/** From the page in the tray's popover, whenever any of this changes. */
export const reportShape = z.object({
  do: z.literal('report'),
  /** The `popover` parameter of its address. A page that has since been closed is not believed. */
  opening: z.number(),
  /** Of its content, in CSS pixels. */
  height: z.number(),
  /** The prompt on show, and whether all of its request is in view. */
  prompt: z.optional(z.string()),
  whole: z.boolean(),
  /** The prompt that ended on show, while its notice is up. */
  ended: z.optional(z.string()),
  /** An answer from this page is on its way, or its error is on show. Either can outlast the prompt. */
  answer: z.optional(z.enum(['sending', 'failed'])),
  /** The page has the keyboard, or the person has begun to answer. */
  inUse: z.boolean(),
  /** All that is typed or chosen anywhere in the page and not yet sent. */
  drafts: z.array(z.object({ session, text: draft })),
});
