// What stands in a card's place when no card does: the news that its prompt has ended, or that one has come.
import type { Prompt } from '../../core/view.ts';
import type { PanelState } from '../panel-protocol.ts';
import { needsAim } from './aim.ts';
import { button, h, setText } from './dom.ts';
import { problemLine } from './problem.ts';
import type { UnsentWords } from './unsent.ts';
import { isChangedPlan, whoWants } from './words.ts';

/** A prompt that ended while its card was on show. `words.text` is what had been typed or chosen there. */
export interface Ended {
  prompt: Prompt;
  words: UnsentWords;
}

/** The prompt to offer next: a plan's new text, else the head of the queue. */
export const successorOf = ({ prompts }: PanelState, ended?: Prompt): Prompt | undefined =>
  prompts.find((next) => ended && replaces(next, ended)) ?? prompts[0];

export const replaces = (next: Prompt, ended: Prompt): boolean =>
  ended.request.kind === 'plan' && next.session === ended.session && isChangedPlan(next);

/** It is as tall as the card was, so that nothing else comes to where the card's buttons were. */
export function createEndedNotice({ prompt, words }: Ended, title: string, height: number, moveOn: () => void) {
  const problem = problemLine();
  // An answer that failed may still be what ended the prompt, so its error stands in for a guess at the cause.
  const why = h('p', { hidden: words.hasFailed });
  const waiting = h('p', { class: 'hint' });
  const onward = needsAim(button('', moveOn));
  const text = h('pre', { tabindex: 0 }, words.text);
  const copy = button('Copy', () => {
    getSelection()?.selectAllChildren(text);
    void problem.attempt(navigator.clipboard.writeText(words.text));
  });
  const element = h(
    'div',
    { class: 'ended', role: 'status' },
    h('h2', {}, 'This prompt has ended'),
    h('p', { class: 'hint' }, title),
    why,
    words.hasFailed && h('p', { class: 'problem', role: 'alert' }, 'About your answer: ', words.reason),
    h('div', { class: 'buttons' }, onward, waiting),
    words.text && h('div', { class: 'kept' }, h('h2', {}, 'Not sent'), text, h('div', { class: 'buttons' }, copy)),
    problem.element,
  );
  element.style.minHeight = `${height}px`;
  return {
    element,
    update(state: PanelState): void {
      const next = successorOf(state, prompt);
      const isReplaced = next !== undefined && replaces(next, prompt);
      setText(why, isReplaced ? 'The plan has changed since it was shown.' : whyEnded(prompt, state));
      setText(onward, isReplaced ? 'Show the new plan' : next ? 'Show the next prompt' : 'Close');
      setText(waiting, next && !isReplaced ? whoWants(next, state) : '');
    },
  };
}

function whyEnded({ session, expiresAt = Number.POSITIVE_INFINITY }: Prompt, state: PanelState): string {
  if (state.paused) return 'Nudge is paused, so prompts stay in their terminals.';
  if (!state.sessions.some(({ id }) => id === session)) return 'Its session is gone.';
  return expiresAt <= Date.now() ? 'It has expired.' : 'It was answered elsewhere, or withdrawn.';
}

/** `show` is offered for a prompt that could not take the place unasked. */
export function createEmptyNotice(show: () => void) {
  const title = h('h2');
  const hint = h('p', { class: 'hint' });
  const offer = button('Show the prompt', show, { class: 'primary' });
  return {
    element: h('div', { class: 'empty' }, title, h('div', { class: 'under' }, hint, offer)),
    update(state: PanelState): void {
      const [next] = state.prompts;
      const [heading, sentence] = next ? [whoWants(next, state), ''] : whyEmpty(state);
      setText(title, heading);
      setText(hint, sentence);
      offer.hidden = !next;
    },
  };
}

function whyEmpty({ paused, sessions }: PanelState): [string, string] {
  if (paused) return ['Paused', 'Prompts stay in their terminals.'];
  return sessions.some(({ state }) => state === 'waiting')
    ? ['Nothing to answer here', 'A session is waiting in its own window.']
    : ['Nothing needs you', 'A prompt shows here when a session is blocked.'];
}
