// The page as the tray's popover: it tells the daemon what it shows, and how much room that takes.
import { effect } from '@preact/signals';
import type { PopoverReport } from '../panel-protocol.ts';
import { act } from './connection/index.ts';
import { board } from './model/board.ts';
import { draftKeyOf, drafts, wordsOf } from './model/drafts.ts';
import { shownItem, stage } from './model/queue.ts';
import { beforeSending } from './model/sendings.ts';

/** Nothing of the request is folded away, or scrolled out of its box or out of the window. */
function isWhole(): boolean {
  const parts = [...document.querySelectorAll('.queue .card > :is(header, .request), .queue .box-scroller')];
  return (
    !document.hidden &&
    parts.length > 0 &&
    !document.querySelector('.queue [data-partial]') &&
    parts.every((part) => {
      const { top, bottom } = part.getBoundingClientRect();
      const overflow = Math.max(part.scrollHeight - part.clientHeight, part.scrollWidth - part.clientWidth);
      return top >= 0 && bottom <= innerHeight && overflow <= 2;
    })
  );
}

/** With a conversation open, no prompt is on show, so no key can answer one. */
function look(opening: number): PopoverReport {
  const [item, current, all] = [shownItem.value, stage.value, [...drafts.value.values()]];
  const prompt = current.is === 'card' ? item?.prompt?.id : undefined;
  // Words from before the popover last closed may be meant for this card, and a key would pass them by.
  const hasWords =
    item && (drafts.value.has(draftKeyOf(item)) || board.value?.kept.some(({ session }) => session === item.session));
  // The daemon keeps the words of an answer that failed, with its error. An error that has no words is only here.
  const hasError = [...drafts.value].some(
    ([key, draft]) => draft.failure && (!wordsOf(draft) || (item && key === draftKeyOf(item))),
  );
  return {
    do: 'report',
    opening,
    height: document.body.getBoundingClientRect().height,
    prompt,
    ended: item && !prompt && current.is !== 'empty' ? current.lastPrompt?.id : undefined,
    answer: hasError ? 'failed' : all.some(({ sending }) => sending) ? 'sending' : undefined,
    whole: prompt !== undefined && isWhole(),
    inUse: document.hasFocus() || Boolean(hasWords),
    drafts: all
      .filter(({ sending }) => !sending)
      .map((draft) => ({ session: draft.session, text: wordsOf(draft) }))
      .filter(({ text }) => text),
  };
}

export function reportAsPopover(opening: number): void {
  let sent = '';
  let reporting = Promise.resolve();

  /** The first waits until the page is being drawn, and each until a change that is under way has been. */
  async function tell(): Promise<void> {
    if (!board.value) return;
    await new Promise(sent ? (resolve) => setTimeout(resolve) : requestAnimationFrame);
    const next = look(opening);
    if (JSON.stringify(next) === sent) return;
    sent = JSON.stringify(next);
    // A daemon that is gone shows at the top of the page.
    await act(next).catch(() => {});
  }

  /** One at a time, so that the last to arrive is the true one. Resolves once the daemon knows the present. */
  function report(): Promise<void> {
    reporting = reporting.then(tell);
    return reporting;
  }

  document.documentElement.classList.add('popover');
  document.documentElement.toggleAttribute('data-for-prompt', new URLSearchParams(location.search).has('prompt'));
  new ResizeObserver(report).observe(document.body);
  for (const type of ['resize', 'scroll', 'focus', 'blur', 'visibilitychange', 'click'])
    addEventListener(type, report, { capture: true });
  // An answer may close the popover, so the daemon first hears that its words are no draft any more.
  beforeSending.add(report);
  effect(() => {
    void [board.value, stage.value, shownItem.value, drafts.value];
    void report();
  });
}
