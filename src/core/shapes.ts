// The schemas of what crosses a socket or comes from a page. The hook takes only their types, from answers.ts.
import * as z from 'zod/mini';
import { type Hold, MAX_ANSWER_LENGTH, MAX_REQUEST_LENGTH } from './answers.ts';
import { splitId } from './remote.ts';
import { isSessionId } from './session.ts';

const text = z.string();
const texts = z.array(text);
const maybeText = z.optional(text);
const maybeFlag = z.optional(z.boolean());
const options = z.array(z.object({ id: text, label: text }));
export const typedShape = text.check(z.maxLength(MAX_ANSWER_LENGTH));
export const sessionIdShape = text.check(z.refine(isSessionId));
/** As a desk names a session, which may be on another machine. */
export const deskSessionShape = text.check(z.refine((id) => isSessionId(splitId(id).id)));

/** A tool call, whole. Nothing in it is cut short. */
export const detailShape = z.union([
  z.object({ type: z.literal('command'), command: text }),
  z.object({
    type: z.literal('edit'),
    file: text,
    /** A whole file that is written has no `before`. With `everywhere`, each occurrence is replaced. */
    changes: z.array(z.object({ before: maybeText, after: text, everywhere: maybeFlag })),
  }),
  z.object({ type: z.literal('patch'), files: texts, patch: text }),
  z.object({ type: z.literal('input'), input: z.unknown() }),
]);

/** What a call would do to one file, or to one cell of a notebook. */
export const fileDiffShape = z.object({
  file: text,
  /** Such as "New file" or "Replaces all 3 occurrences". */
  notes: texts,
  /** The whole text, in runs of whole lines with their endings. A removed run comes before the one added for it. */
  runs: z.array(z.object({ is: z.enum(['same', 'removed', 'added']), text })),
});

/** One way to stop being asked: exactly these rules go into that file. */
export const rulesShape = z.object({
  /** The words on its button, which say how much it allows. No two of a request are the same. */
  label: text,
  rules: texts,
  file: text,
  /** The file is the person's own, for every project. */
  isPersonal: maybeFlag,
  /** The lines of always-allowed.txt without which a pattern would go on asking. */
  promotions: z.optional(texts),
});

export const questionShape = z.object({
  text,
  header: maybeText,
  options: z.array(z.object({ label: text, description: maybeText, preview: maybeText })),
  multiple: z.boolean(),
});

export const requestShape = z.union([
  z.object({
    kind: z.literal('permission'),
    tool: text,
    detail: detailShape,
    /** The host sets one of these for a call that changes files: what it would do, or why that is not known. */
    diffs: z.optional(z.array(fileDiffShape)),
    whyNoDiff: maybeText,
    /** An earlier card showed other changes, and a file has been altered since. */
    changed: maybeFlag,
    /** The name of the subagent that asks. */
    subagent: maybeText,
    /** Why the agent asks, as a sentence, where that is known. */
    reason: maybeText,
    /** The session's project, and the folder in which the call would run. Each is a full path. */
    project: maybeText,
    folder: maybeText,
    /** The words on the button that allows it for the session. Absent where that is not offered. */
    forSession: maybeText,
    /** The agent's own account of the call, which proves nothing. */
    description: maybeText,
    /** What else the person must know, such as "It runs outside the sandbox." */
    warnings: texts,
    /** The rule of patterns.txt that has the person asked. */
    pattern: maybeText,
    /** The narrowest first. Empty where "Always allow" would have no effect. */
    always: z.array(rulesShape),
    /** The other choices of the agent's own dialog. Each allows the call, and its label says what else it grants. */
    offers: z.optional(options),
  }),
  z.object({ kind: z.literal('choice'), questions: z.array(questionShape) }),
  z.object({
    kind: z.literal('plan'),
    /** Markdown. The client goes by what `file` holds. */
    plan: text,
    file: maybeText,
    /** An earlier card showed another text. */
    changed: maybeFlag,
    /** In the order of the agent's own dialog. */
    modes: options,
  }),
  z.object({ kind: z.literal('ask'), question: text }),
  /** The Markdown that a turn ended on. With `finished`, it asks nothing. */
  z.object({ kind: z.literal('message'), text, finished: z.boolean() }),
]);

export const answerShape = z.union([
  z.object({ type: z.literal('allow'), scope: z.enum(['once', 'session']) }),
  /** `index` is into the request's `always`. */
  z.object({ type: z.literal('always'), index: z.int() }),
  /** `id` is of one of the request's `offers`. */
  z.object({ type: z.literal('offer'), id: text }),
  /** For a plan, `reason` is the feedback. */
  z.object({
    type: z.literal('deny'),
    reason: z.optional(typedShape.check(z.overwrite((text: string) => text.trimEnd()))),
  }),
  /** For each question in order, the labels that were chosen or the person's own words. */
  z.object({ type: z.literal('choices'), choices: z.array(z.array(typedShape)) }),
  /** The host sets `plan` to the text that was on the card. */
  z.object({ type: z.literal('approve-plan'), mode: text, plan: maybeText }),
  z.object({ type: z.literal('text'), text: typedShape }),
  /** No decision: the prompt goes back to the terminal. It cancels a `nudge ask`. */
  z.object({ type: z.literal('dismiss') }),
]);

/** A process that waits on the daemon's socket for the person. */
export const holdShape = z.object({
  session: sessionIdShape,
  /** The id of the wait or the finished turn that it is for. */
  about: text,
  request: requestShape,
  /** While it waits, the client's own dialog is hidden or the session takes no input. */
  blocks: z.boolean(),
  /**
   * What "Allow for this session" would remember. `call` stands for the call, its folder and its subagent. `terms`
   * stands for the agent's process, mode and rules, and a change in those ends all of a session's allowances.
   */
  allowance: z.optional(z.object({ call: text, terms: text })),
  expireAfterMs: z.optional(z.number().check(z.positive())),
  /** When it began, for one that an earlier daemon held. */
  since: z.optional(z.number()),
});

export function parseHold(value: unknown): Hold {
  const { data } = holdShape.safeParse(value);
  if (!data) throw new Error('that is no prompt');
  if (JSON.stringify(data.request).length > MAX_REQUEST_LENGTH) throw new Error('the prompt is too large to show');
  return data;
}
