// What may come in over the socket and from the page.
import * as z from 'zod/mini';
import { type Answer, type Hold, MAX_ANSWER_LENGTH, MAX_REQUEST_LENGTH } from '../../src/core/answers.ts';
import { isSessionId } from '../../src/store/session.ts';
import type { PanelAction } from '../../src/ui/panel-protocol.ts';

const MAX_SNOOZE_MINUTES = 7 * 24 * 60;

const text = z.string();
const texts = z.array(text);
const maybeText = z.optional(text);
const typed = text.check(z.maxLength(MAX_ANSWER_LENGTH));
const session = text.check(z.refine(isSessionId));

const detail = z.union([
  z.object({ type: z.literal('command'), command: text }),
  z.object({
    type: z.literal('edit'),
    file: text,
    changes: z.array(z.object({ before: maybeText, after: text, everywhere: z.optional(z.boolean()) })),
  }),
  z.object({ type: z.literal('patch'), files: texts, patch: text }),
  z.object({ type: z.literal('input'), input: z.unknown() }),
]);
const option = z.object({ label: text, description: maybeText });
const request = z.union([
  z.object({
    kind: z.literal('permission'),
    tool: text,
    detail,
    project: maybeText,
    folder: maybeText,
    forSession: maybeText,
    description: maybeText,
    warnings: texts,
    pattern: maybeText,
    always: z.array(
      z.object({
        label: text,
        rules: texts,
        file: text,
        isPersonal: z.optional(z.boolean()),
        promotions: z.optional(texts),
      }),
    ),
  }),
  z.object({
    kind: z.literal('choice'),
    questions: z.array(z.object({ text, header: maybeText, options: z.array(option), multiple: z.boolean() })),
  }),
  z.object({
    kind: z.literal('plan'),
    plan: text,
    file: maybeText,
    modes: z.array(z.object({ id: text, label: text })),
  }),
  z.object({ kind: z.literal('ask'), question: text }),
  z.object({ kind: z.literal('message'), text, finished: z.boolean() }),
]);
const hold: z.ZodMiniType<Hold> = z.object({
  session,
  news: text,
  request,
  blocks: z.boolean(),
  allowance: z.optional(z.object({ call: text, terms: text })),
  expireAfterMs: z.optional(z.number().check(z.positive())),
  since: z.optional(z.number()),
  ifPanelOpen: z.optional(z.boolean()),
});

const answer: z.ZodMiniType<Answer> = z.union([
  z.object({ type: z.literal('allow'), scope: z.enum(['once', 'session']) }),
  z.object({ type: z.literal('always'), index: z.int() }),
  z.object({ type: z.literal('deny'), reason: z.optional(typed.check(z.trim())) }),
  z.object({ type: z.literal('choices'), choices: z.array(z.array(typed)) }),
  z.object({ type: z.literal('approve-plan'), mode: text }),
  z.object({ type: z.literal('text'), text: typed }),
  z.object({ type: z.literal('dismiss') }),
]);
const action: z.ZodMiniType<PanelAction> = z.union([
  z.object({ do: z.literal('answer'), prompt: text, answer }),
  z.object({ do: z.literal('jump'), session }),
  z.object({ do: z.literal('snooze'), session, minutes: z.number().check(z.gte(0), z.lte(MAX_SNOOZE_MINUTES)) }),
  z.object({ do: z.literal('reply'), session, text: typed }),
  z.object({ do: z.literal('rename'), session, name: typed }),
  z.object({ do: z.literal('end'), session }),
  z.object({ do: z.literal('discard-unsent'), session }),
  z.object({ do: z.literal('toggle'), id: text, on: z.boolean() }),
]);

export function parseHold(value: unknown): Hold {
  const { data } = hold.safeParse(value);
  if (!data) throw new Error('that is no prompt');
  if (JSON.stringify(data.request).length > MAX_REQUEST_LENGTH) throw new Error('the prompt is too large to show');
  return data;
}

export function parseAction(value: unknown): PanelAction {
  const { data } = action.safeParse(value);
  if (!data) throw new Error(`That was not understood. A text can have ${MAX_ANSWER_LENGTH} characters at most.`);
  return data;
}
