// Events as the state machine takes them, with the matcher's verdict given outright.
import { nextState } from '../../hooks/next-state.ts';
import { addNote } from '../../src/store/note.ts';
import { newSession, pendingWaits } from '../../src/store/session.ts';

const verdictOn = (text) => text && { waiting: text.endsWith('?'), tail: text, rule: 'test' };

export const start = { event: { type: 'session-started' } };
export const end = { event: { type: 'session-ended' } };
export const prompt = (turnId = undefined, text = 'typed') => ({
  event: { type: 'prompted', prompt: text, wakeUp: false },
  turnId,
});
export const wakeUp = { event: { type: 'prompted', prompt: 'task', wakeUp: true } };
export const tool = (text = undefined, { call = 'other', subagent = undefined } = {}) => ({
  event: { type: 'tool-ended', call, subagent },
  verdict: verdictOn(text),
});
export const stop = (text = undefined, crons = []) => ({
  event: { type: 'turn-ended', crons },
  verdict: verdictOn(text),
});
export const failure = (text) => ({ event: { type: 'turn-failed', text } });
export const dialog = (call, { kind = 'permission', subagent = undefined, turnId = undefined } = {}) => ({
  event: { type: 'dialog-opened', kind, text: call, call, subagent },
  turnId,
});
export const closed = (call) => ({ event: { type: 'dialog-closed', call } });
export const note = (text) => ({ note: text });
/** What the daemon does to every wait. */
export const reminded = (given, retired = undefined) => ({ counts: { given, passed: given, retired } });

/** Gives the steps the times 1, 2, 3… */
export const timed = (steps) => steps.map((step, index) => ({ ...step, at: index + 1 }));

export function apply(session, step) {
  if (step.note) return addNote(session, step.note, step.at);
  if (step.counts) return { ...session, waits: session.waits.map((wait) => ({ ...wait, ...step.counts })) };
  return nextState(session, step).session;
}

export const deliver = (steps) => steps.reduce(apply, newSession('s'));

/** Each pending wait as "text@since", with "×count" once it has had a reminder. */
export const pending = (session) =>
  pendingWaits(session).map(({ text, since, given }) => `${text}@${since}${given ? `×${given}` : ''}`);
