// One session, close up: its state, its conversation, and what can be done to it.
import type { PanelSession } from '../../panel-protocol.ts';
import type { Act } from '../connection.ts';
import { button, h, setText } from '../dom.ts';
import { problemLine } from '../problem.ts';
import { dotted, stateWords } from '../words.ts';
import { createComposer } from './composer.ts';
import { createManage } from './manage.ts';

export type ConversationPane = ReturnType<typeof createConversationPane>;

export function createConversationPane(session: string, act: Act, back: () => void) {
  const problem = problemLine();
  const history = { element: h('div'), toEnd() {}, start() {}, stop() {} };
  const composer = createComposer(session, act, history.toEnd);
  const manage = createManage(session, act, problem);
  const name = h('span', { class: 'name' });
  const state = h('span', { class: 'state', role: 'status' });
  const title = h('h2', { tabindex: -1 }, name, ' ', state);
  const about = h('p', { class: 'hint' });
  const whyNotEnd = h('p', { class: 'hint' });
  const jump = button('Jump', () => void problem.attempt(act({ do: 'jump', session })), { class: 'quiet' });
  const leave = button('‹ Back', back, { class: 'quiet', 'aria-label': 'Back' });
  const element = h(
    'div',
    { class: 'card' },
    h('header', {}, h('div', { class: 'buttons tools' }, leave, jump, manage.buttons), title, about, whyNotEnd),
    manage.element,
    problem.element,
    history.element,
    composer.content,
  );
  return {
    element,
    composer,
    name: () => name.textContent ?? '',
    open(): void {
      history.start();
      title.focus({ preventScroll: true });
    },
    close(): void {
      history.stop();
      manage.close();
    },
    /** Undefined once the session has ended. What was read stays in view. */
    update(current: PanelSession | undefined): void {
      const hadFocus = element.contains(document.activeElement);
      manage.update(current);
      composer.update(current ? current.reply : { via: 'none', note: 'This session has ended.' });
      jump.hidden = !current;
      state.dataset.state = current?.state ?? 'idle';
      setText(state, current ? stateWords(current) : 'Ended');
      setText(whyNotEnd, current?.whyNotEnd ?? '');
      if (hadFocus && !element.contains(document.activeElement)) leave.focus();
      if (!current) return;
      element.dataset.colour = current.colour ?? '';
      setText(name, current.name);
      setText(about, dotted(current.agent, current.project, current.qualifier));
    },
  };
}
