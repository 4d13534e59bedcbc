// What a person is asked and what they answer, in no client's own terms. shapes.ts describes each field.
import type * as z from 'zod/mini';
import type * as shapes from './shapes.ts';

export type Detail = z.infer<typeof shapes.detailShape>;
export type FileDiff = z.infer<typeof shapes.fileDiffShape>;
export type Rules = z.infer<typeof shapes.rulesShape>;
export type Question = z.infer<typeof shapes.questionShape>;
export type Request = z.infer<typeof shapes.requestShape>;
export type PermissionRequest = Extract<Request, { kind: 'permission' }>;
export type Answer = z.infer<typeof shapes.answerShape>;
export type Hold = z.infer<typeof shapes.holdShape>;
export type Allowance = NonNullable<Hold['allowance']>;

export type HoldEnding = 'expired' | 'paused' | 'declined' | 'withdrawn' | 'unreachable';
/** `sending` is the id under which the holder notes that it has passed the answer on. */
export type HoldResult = { answer: Answer; sending?: string } | { answer?: undefined; ended: HoldEnding };

/** A larger request stays in the terminal. It is counted as JSON, in which a megabyte of text can take two. */
export const MAX_REQUEST_LENGTH = 3 * 1024 * 1024;

/** The longest text that a person can send. */
export const MAX_ANSWER_LENGTH = 20_000;

/** Whether the request offers this answer. A plan or a question never takes a bare Allow. */
export function fits(request: Request, answer: Answer): boolean {
  switch (answer.type) {
    case 'dismiss':
      return true;
    case 'allow':
      return request.kind === 'permission' && (answer.scope === 'once' || request.forSession !== undefined);
    case 'always':
      return request.kind === 'permission' && request.always[answer.index] !== undefined;
    case 'offer':
      return request.kind === 'permission' && (request.offers ?? []).some(({ id }) => id === answer.id);
    case 'deny':
      return request.kind === 'permission' || request.kind === 'plan';
    case 'approve-plan':
      return request.kind === 'plan' && request.modes.some(({ id }) => id === answer.mode);
    case 'text':
      return (request.kind === 'ask' || request.kind === 'message') && answer.text.trim() !== '';
    case 'choices':
      return (
        request.kind === 'choice' &&
        answer.choices.length === request.questions.length &&
        answer.choices.every(
          (chosen, index) =>
            (chosen.length === 1 || (chosen.length > 1 && request.questions[index]?.multiple)) &&
            chosen.every((words) => words.trim() !== ''),
        )
      );
  }
}
