import type { PanelState } from '../panel-protocol.ts';
import { guardClicks } from './aim.ts';
import { type Act, type Disconnection, follow, act as send } from './connection.ts';
import { createConversations } from './conversation/conversations.ts';
import { h } from './dom.ts';
import { NO_STATE } from './no-state.ts';
import { createPopover } from './popover.ts';
import { createQueue, replyTarget } from './queue.ts';
import { createSessions } from './sessions.ts';
import { createSummary } from './summary.ts';
import { createToggles } from './toggles.ts';
import { createUnsent } from './unsent.ts';

/** How often "3 min ago" and the like are renewed. */
const CLOCK_MS = 15_000;
const ENDINGS: Record<Disconnection, string> = {
  stopped: 'The daemon has stopped',
  'no-token': 'This address has no key',
};

let latest: PanelState | undefined;
let ended = false;

/** An answer may close the popover, so the daemon first hears that its words are no draft any more. */
const act: Act = async (action) => {
  if (action.do === 'answer') await popover?.report();
  return send(action);
};

const query = new URLSearchParams(location.search);
const summary = createSummary();
const conversations = createConversations(act, { onSwitch, onOrphan: (draft) => unsent.keep(draft) });
const sessions = createSessions(act, conversations);
const toggles = createToggles(act);
const queue = createQueue(act, query.get('prompt') ?? undefined, {
  keep: (words) => unsent.keep(ended && !words.hasFailed ? { ...words, reason: 'The panel closed first.' } : words),
  onChange: () => void popover?.report(),
});
const unsent = createUnsent(act, {
  reuse(session, text) {
    if (queue.element.hidden || !latest || !replyTarget(latest, session)) conversations.open(session);
    if (queue.element.hidden) conversations.composerOf(session)?.add(text);
    else queue.reuse(session, text);
  },
  hasSent: (session, text) =>
    queue.element.hidden ? conversations.composerOf(session)?.hasSent(text) === true : queue.hasSent(session, text),
});
const onShow = () => ({
  ...(queue.element.hidden ? {} : queue.shown()),
  answer: unsent.drafts().some(({ hasFailed }) => hasFailed) ? ('failed' as const) : queue.answer(),
  words: [...queue.drafts(), ...conversations.drafts(), ...unsent.drafts()],
});
const popover = query.has('popover') ? createPopover(Number(query.get('popover')), send, onShow) : undefined;
document.documentElement.toggleAttribute('data-for-prompt', query.has('prompt'));
const side = h('aside', { 'aria-label': 'Overview', hidden: true }, sessions.element, toggles.element);

function render(state: PanelState): void {
  latest = state;
  summary.update(state);
  queue.update(state);
  conversations.update(state);
  unsent.update(state);
  sessions.update(state.sessions);
  toggles.update(state.toggles);
  side.hidden = false;
  popover?.update(state);
}

/** A conversation takes the queue's place. */
function onSwitch({ left, prompt }: { left?: string; prompt?: string }): void {
  const isOpen = conversations.openId() !== undefined;
  queue.element.hidden = isOpen;
  document.body.classList.toggle('conversing', isOpen);
  if (isOpen) queue.leave();
  else queue.bringBack(prompt);
  if (latest) render(latest);
  scrollTo(0, 0);
  if (isOpen || !left) return;
  queue.element.focus({ preventScroll: true });
  if (!prompt) sessions.focus(left);
}

function end(title: string): void {
  ended = true;
  clearInterval(clock);
  conversations.close();
  unsent.adopt();
  render(NO_STATE);
  queue.leave();
  side.remove();
  document.title = 'Nudge (closed)';
  const how = h('p', { class: 'hint' }, 'Run ', h('code', {}, 'nudge panel'), ' to open the panel again.');
  queue.element.replaceWith(h('div', { class: 'empty', role: 'alert' }, h('h2', {}, title), how));
}

document.body.append(
  h('header', { class: 'bar' }, summary.element, popover?.keys, queue.stepper),
  h('main', {}, queue.element, conversations.element, unsent.element),
  side,
  guardClicks({ opensByItself: popover !== undefined }),
);
const clock = setInterval(() => latest && render(latest), CLOCK_MS);
// An address that differs only in its token loads no new page.
addEventListener('hashchange', () => location.reload());
// The daemon keeps the words of a popover that closes. A browser's tab has to ask.
addEventListener('beforeunload', (event) => {
  if (!popover && onShow().words.some(({ text }) => text)) event.preventDefault();
});
follow(render).then(
  (ending) => end(ENDINGS[ending]),
  (error) => end(`The panel failed: ${error}`),
);
