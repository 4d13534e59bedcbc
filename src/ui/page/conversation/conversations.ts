// Which session is open in place of the queue. A line above it keeps the hidden prompts noticeable.
import type { PanelState } from '../../panel-protocol.ts';
import type { Act } from '../connection.ts';
import { button, h, setText } from '../dom.ts';
import { NO_STATE } from '../no-state.ts';
import type { UnsentWords } from '../unsent.ts';
import { whoWants } from '../words.ts';
import { type ConversationPane, createConversationPane } from './view.ts';

interface Events {
  /** `prompt` is the one that the person asked to see. */
  onSwitch(change: { left?: string; prompt?: string }): void;
  onOrphan(draft: UnsentWords): void;
}

export function createConversations(act: Act, { onSwitch, onOrphan }: Events) {
  /** The open one, and those that were opened before, for the sake of their drafts. */
  const views = new Map<string, ConversationPane>();
  let state = NO_STATE;
  let openId: string | undefined;

  const need = h('span');
  const show = button('Show', () => close(asking()[0]?.id), { class: 'primary', 'aria-label': 'Show the prompt' });
  const calling = h('p', { class: 'warning calling', hidden: true }, need, show);
  const element = h('section', { class: 'conversation', 'aria-label': 'Conversation', hidden: true });
  element.addEventListener('keydown', (event) => event.key === 'Escape' && !event.isComposing && close());

  const sessionOf = (id: string) => state.sessions.find((session) => session.id === id);
  const openView = () => views.get(openId ?? '');
  /** The open session's own question is in view already. */
  const asking = () =>
    state.prompts.filter(
      ({ session, request }) => request.kind !== 'message' || !(request.finished || session === openId),
    );

  function render(): void {
    for (const [id, view] of views) {
      const session = sessionOf(id);
      view.update(session);
      if (session || id === openId) continue;
      views.delete(id);
      const text = view.composer.draft();
      if (text) onOrphan({ session: id, name: view.name(), text, reason: 'The session went away first.' });
    }
    const [first, ...others] = asking();
    calling.hidden = !first;
    const more = others.length > 0 && `, and ${others.length} more`;
    setText(need, first ? `${whoWants(first, state)}${more || ''}` : '');
  }

  function switchTo(id: string | undefined, prompt?: string): void {
    const left = openId;
    openView()?.close();
    openId = id;
    if (id && !views.has(id))
      views.set(
        id,
        createConversationPane(id, act, () => close()),
      );
    const view = openView();
    element.replaceChildren(...(view ? [calling, view.element] : []));
    element.hidden = !view;
    render();
    onSwitch({ left, prompt });
    view?.open();
  }

  const close = (prompt?: string) => switchTo(undefined, prompt);

  return {
    element,
    close,
    open: (id: string) => switchTo(id),
    openId: () => openId,
    composerOf: (id: string) => (id === openId ? openView()?.composer : undefined),
    drafts: () => [...views].map(([session, { composer }]) => ({ session, text: composer.draft() })),
    update(next: PanelState): void {
      state = next;
      render();
    },
  };
}
