import { type Child, h, setText } from './dom.ts';

/** A box of capped height that scrolls by keyboard too, and says so while there is more below. */
export function scrollBox(label: string, kind: 'code' | 'prose', ...content: (Child | Child[])[]): HTMLElement {
  const inner = h('div', { class: 'box-content' }, ...content);
  const scroller = h('div', { class: 'box-scroller', role: 'group', 'aria-label': label, tabindex: 0 }, inner);
  const more = h('div', { class: 'box-more', hidden: true });
  const measure = () => {
    const overflow = scroller.scrollHeight - scroller.clientHeight;
    const below = overflow - scroller.scrollTop > 2;
    more.hidden = overflow <= 2;
    more.classList.toggle('below', below);
    setText(more, below ? '↓ More below: scroll to read it all' : 'End');
  };
  scroller.addEventListener('scroll', measure);
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(inner);
  observer.observe(scroller);
  return h('div', { class: `box ${kind}` }, scroller, more);
}
