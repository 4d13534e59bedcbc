// The page as the tray's popover: it tells the daemon what it shows, and how much room that takes.
import type { PanelState, PopoverReport } from '../panel-protocol.ts';
import type { Card } from './cards/card.ts';
import type { Act } from './connection.ts';
import { h } from './dom.ts';
import { NO_STATE } from './no-state.ts';

/** With a conversation open, no prompt is on show, so no key can answer one. */
type Shown = () => Pick<PopoverReport, 'ended' | 'answer'> & { card?: Card; words: PopoverReport['drafts'] };

/** Nothing of the request is scrolled out of its box or out of the window. */
function isWhole({ element }: Card): boolean {
  const parts = [...element.querySelectorAll(':scope > :is(header, .warning, .place, .file, .box), .box-scroller')];
  return (
    document.visibilityState === 'visible' &&
    parts.every((part) => {
      const { top, bottom } = part.getBoundingClientRect();
      const overflow = Math.max(part.scrollHeight - part.clientHeight, part.scrollWidth - part.clientWidth);
      return top >= 0 && bottom <= innerHeight && overflow <= 2;
    })
  );
}

export function createPopover(opening: number, act: Act, shown: Shown) {
  const keys = h('span', { class: 'hint keys', hidden: true }, 'Enter allows · Esc denies');
  let state = NO_STATE;
  let sent = '';
  let reporting = Promise.resolve();

  function look(): PopoverReport {
    const { card, ended, answer, words } = shown();
    const whole = card !== undefined && isWhole(card);
    // Words from before the popover last closed may be meant for this card, and a key would pass them by.
    const hasKeptWords = state.kept.some(({ session }) => session === card?.prompt.session);
    const inUse = document.hasFocus() || card?.inUse() === true || hasKeptWords;
    const { height } = document.body.getBoundingClientRect();
    const drafts = words.filter(({ text }) => text).map(({ session, text }) => ({ session, text }));
    return { do: 'report', opening, height, prompt: card?.prompt.id, ended, answer, whole, inUse, drafts };
  }

  /** The first waits until the page is being drawn. */
  async function tell(): Promise<void> {
    if (state === NO_STATE) return;
    if (!sent) await new Promise(requestAnimationFrame);
    const next = look();
    if (JSON.stringify(next) === sent) return;
    sent = JSON.stringify(next);
    // A daemon that is gone shows in the state's stream.
    await act(next).catch(() => {});
  }

  /** One at a time, so that the last to arrive is the true one. Resolves once the daemon knows the present. */
  function report(): Promise<void> {
    reporting = reporting.then(tell);
    return reporting;
  }

  document.documentElement.classList.add('popover');
  new ResizeObserver(report).observe(document.body);
  for (const type of ['resize', 'scroll', 'focus', 'blur', 'visibilitychange'])
    addEventListener(type, report, { capture: true });
  // These are reported after their own handlers, which change what is on show.
  for (const type of ['input', 'click']) addEventListener(type, report);
  return {
    keys,
    report,
    update(next: PanelState): void {
      state = next;
      keys.hidden = !next.keysTaken;
      void report();
    },
  };
}
