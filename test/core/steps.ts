// Events as the reducer takes them, with the matcher's verdict given outright.
import { reduce } from '../../src/core/reduce.ts';
import { newSession } from '../../src/core/session.ts';
import { earnsReminders } from '../../src/core/wait.ts';

const verdictOn = (text) => text && { waiting: text.endsWith('?'), tail: text, rule: 'test' };

export const start = { type: 'session-started' };
export const end = { type: 'session-ended' };
export const prompt = (turnId = undefined, input = 'typed') => ({ type: 'turn-began', input, wakeUp: false, turnId });
export const wakeUp = { type: 'turn-began', input: 'task', wakeUp: true };
export const tool = (text = undefined, { call = 'other', subagent = undefined } = {}) => ({
  type: 'tool-ended',
  call,
  subagent,
  verdict: verdictOn(text),
});
export const stop = (text = undefined, crons = []) => ({ type: 'turn-ended', crons, verdict: verdictOn(text) });
export const failure = (text) => ({ type: 'turn-failed', text });
export const dialog = (call, { form = 'permission', subagent = undefined, ...rest } = {}) => ({
  type: 'dialog-opened',
  form,
  text: call,
  call,
  subagent: subagent && { id: subagent },
  ...rest,
});
export const closed = (call) => ({ type: 'dialog-closed', call });
export const note = (text) => ({ type: 'noted', text });

/** The desk's events that give the oldest wait so many reminders, and with `spent` end them. */
export const reminded = (count, spent = undefined) => ({
  eventsFor({ waits: [{ id: wait }] }) {
    const from = (given) => ({ given, passed: given });
    const given = Array.from({ length: count }, (_, index) => ({
      type: 'reminded',
      wait,
      from: from(index),
      passed: index + 1,
    }));
    return spent ? [...given, { type: 'reminders-spent', wait, from: from(count) }] : given;
  },
});

/** Gives the steps the times 1, 2, 3… */
export const timed = (steps) => steps.map((step, index) => ({ ...step, at: index + 1 }));

export function take(before, { at, eventsFor, ...event }) {
  return (eventsFor?.(before) ?? [event]).reduce((session, each) => reduce(session, each, at).session, before);
}

export const deliver = (steps, id = 's') => steps.reduce(take, newSession(id));

/** Each wait that still earns reminders as "text@since", with "×count" once it has had one. */
export const pending = ({ waits }) =>
  waits
    .filter(earnsReminders)
    .map(({ text, reminders: { since, given } }) => `${text}@${since}${given ? `×${given}` : ''}`);
