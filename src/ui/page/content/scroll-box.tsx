import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/** A browser rounds sizes, so less overflow than this is none. */
const SLACK_PX = 2;

interface Props {
  label: string;
  kind: 'code' | 'prose';
  children: ComponentChildren;
}

/** A box of capped height that scrolls by keyboard too, and says so while there is more below. */
export function ScrollBox({ label, kind, children }: Props) {
  const scroller = useRef<HTMLElement>(null);
  const [place, setPlace] = useState<'whole' | 'above-end' | 'end'>('whole');
  const measure = () => {
    const { scrollHeight = 0, clientHeight = 0, scrollTop = 0 } = scroller.current ?? {};
    const overflow = scrollHeight - clientHeight;
    setPlace(overflow <= SLACK_PX ? 'whole' : overflow - scrollTop > SLACK_PX ? 'above-end' : 'end');
  };
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    for (const element of [scroller.current, scroller.current?.firstElementChild])
      if (element) observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <div class={`box ${kind}`}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls has to take the keyboard */}
      <figure ref={scroller} class="box-scroller" aria-label={label} tabIndex={0} onScroll={measure}>
        <div class="box-content">{children}</div>
      </figure>
      {place === 'above-end' && <div class="box-more below">↓ More below: scroll to read it all</div>}
      {place === 'end' && <div class="box-more">End</div>}
    </div>
  );
}
