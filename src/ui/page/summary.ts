// The state at a glance: the top bar, the title, and what a screen reader is told.
import type { PanelState } from '../panel-protocol.ts';
import { waitingCount } from '../waiting-count.ts';
import { h, setText } from './dom.ts';
import { whoWants } from './words.ts';

export function createSummary() {
  const badge = h('span', { class: 'state' });
  const spoken = h('p', { class: 'spoken', 'aria-live': 'polite' });
  let known = new Set<string>();
  return {
    element: h('div', { class: 'summary' }, h('h1', {}, 'Nudge'), badge, spoken),
    update(state: PanelState): void {
      const count = waitingCount(state);
      document.title = count > 0 ? `(${count}) Nudge` : 'Nudge';
      setText(badge, state.paused ? 'Paused' : count > 0 ? `${count} waiting` : '');
      badge.dataset.state = state.paused ? 'idle' : 'waiting';
      const news = state.prompts.filter(({ id }) => !known.has(id)).map((prompt) => `${whoWants(prompt, state)}.`);
      known = new Set(state.prompts.map(({ id }) => id));
      if (news.length > 0 || known.size === 0) spoken.replaceChildren(news.join(' '));
    },
  };
}
