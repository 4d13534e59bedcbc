// Keeps a box scrolled to its end as it grows, until the person scrolls up.
import { useSignal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';

const NEAR_END_PX = 24;

const isNearEnd = (box: HTMLElement) => box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX;

export function useEnd() {
  const box = useRef<HTMLDivElement>(null);
  const lastTop = useRef(0);
  const sticks = useSignal(true);
  const isAway = useSignal(false);

  function settle(): void {
    if (!box.current) return;
    if (sticks.peek()) box.current.scrollTop = box.current.scrollHeight;
    lastTop.current = box.current.scrollTop;
    isAway.value = !isNearEnd(box.current);
  }

  /** Only a move upward lets go of the end: the text also grows, and the box shrinks. */
  function noteScroll(): void {
    if (!box.current || box.current.scrollTop === lastTop.current) return;
    if (isNearEnd(box.current)) sticks.value = true;
    else if (box.current.scrollTop < lastTop.current) sticks.value = false;
    lastTop.current = box.current.scrollTop;
    isAway.value = !sticks.peek();
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => {
      noteScroll();
      settle();
    });
    for (const element of [box.current, box.current?.firstElementChild]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  return {
    box,
    sticks,
    /** The end is out of view. */
    isAway,
    noteScroll,
    /** What the person opens must not be scrolled away. Once they close it, an end that is in view sticks again. */
    noteToggle(isOpening: boolean): void {
      sticks.value = !isOpening && box.current !== null && isNearEnd(box.current);
    },
    goBack(): void {
      sticks.value = true;
      settle();
    },
  };
}
