// The conversation itself. It is read only while it is open and the page can be seen.
import type { ConversationItem, ConversationView } from '../../../core/conversation.ts';
import { readConversation } from '../connection.ts';
import { button, h, setText } from '../dom.ts';
import { markdown } from '../markdown.ts';
import { reveal } from '../reveal.ts';

const READ_EVERY_MS = 500;
const NEAR_END_PX = 24;
/** Old items stay while the person has scrolled up, to this many. */
const MOST_KEPT = 1000;

function itemView({ kind, text, tool }: ConversationItem): HTMLElement {
  const attributes = { class: `said ${kind}` };
  const by = (who: string) => h('span', { class: 'spoken' }, `${who}: `);
  if (kind === 'prompt') return h('div', attributes, by('You'), text);
  if (kind === 'message') return h('div', attributes, by('Agent'), markdown(text));
  if (kind === 'notice') return h('p', attributes, text);
  return h('p', { ...attributes, title: text }, by('Tool'), h('strong', {}, tool), ' ', reveal(text));
}

export function createHistory(session: string) {
  const note = h('p', { class: 'said notice' }, 'Reading…');
  const list = h('div');
  // Live only after its first filling, or a screen reader would read out all of it.
  const log = h('div', { role: 'log', 'aria-label': 'Messages', 'aria-live': 'off', tabindex: 0 }, note, list);
  const latest = button('↓ Latest', () => {
    toEnd();
    log.focus();
  });
  latest.hidden = true;
  const shown = new Map<string, HTMLElement>();
  let sticks = true;
  let lastTop = 0;
  let reading: AbortController | undefined;

  function toEnd(): void {
    sticks = true;
    latest.hidden = true;
    log.scrollTop = log.scrollHeight;
    lastTop = log.scrollTop;
  }

  /** Only a move upward lets go of the end: the text also grows, and the box shrinks. */
  function noteScroll(): void {
    if (log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX) sticks = true;
    else if (log.scrollTop < lastTop) sticks = false;
    lastTop = log.scrollTop;
    latest.hidden = sticks;
  }

  function show({ items, hasEarlier, missing }: ConversationView): void {
    noteScroll();
    const continues = shown.has(items[0]?.id ?? '');
    const keepsOld = continues && !sticks && shown.size < MOST_KEPT;
    const wanted = new Set(continues ? items.map(({ id }) => id) : []);
    for (const [id, element] of shown) {
      if (keepsOld || wanted.has(id)) continue;
      element.remove();
      shown.delete(id);
    }
    for (const item of items) if (!shown.has(item.id)) shown.set(item.id, list.appendChild(itemView(item)));
    const rest = hasEarlier
      ? 'Earlier messages are not shown.'
      : items.length === 0
        ? 'Nothing has been said yet.'
        : '';
    setText(note, missing ?? rest);
    if (sticks) toEnd();
  }

  async function follow(signal: AbortSignal): Promise<void> {
    let version = '';
    while (!signal.aborted) {
      const next = document.hidden ? undefined : await readConversation(session, version, signal);
      if (signal.aborted) return;
      if (next) show(next);
      version = next?.version ?? version;
      await new Promise((resolve) => setTimeout(resolve, READ_EVERY_MS));
      if (next) log.setAttribute('aria-live', 'polite');
    }
  }

  function stop(): void {
    reading?.abort();
    resizing.disconnect();
  }

  const resizing = new ResizeObserver(() => sticks && toEnd());
  log.addEventListener('scroll', noteScroll);
  return {
    element: h('div', { class: 'history' }, log, latest),
    toEnd,
    stop,
    start(): void {
      stop();
      reading = new AbortController();
      resizing.observe(log);
      log.setAttribute('aria-live', 'off');
      toEnd();
      void follow(reading.signal);
    },
  };
}
