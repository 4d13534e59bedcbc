import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { between } from '../../../core/call/spans.ts';
import { reveal } from './reveal.tsx';

/** A batch is about this many lines on screen. */
const BATCH_LINES = 150;
const LINE_LENGTH = 80;
const PIECE_LENGTH = 4000;

/** About how many lines a text takes. */
export const heightOf = (text: string) => 1 + Math.floor(text.length / LINE_LENGTH);

interface Props<Item> {
  items: Item[];
  height(item: Item): number;
  draw(item: Item, index: number): ComponentChildren;
}

/** A list of which all but the start is drawn only as the reader nears it, since a megabyte would take seconds. */
export function Batches<Item>({ items, height, draw }: Props<Item>) {
  const batches = useMemo(() => {
    const found: { from: number; to: number; lines: number }[] = [];
    items.forEach((item, index) => {
      const last = found.at(-1);
      if (last && last.lines < BATCH_LINES) Object.assign(last, { to: index + 1, lines: last.lines + height(item) });
      else found.push({ from: index, to: index + 1, lines: height(item) });
    });
    return found;
  }, [items]);
  return batches.map(({ from, to, lines }) => {
    const drawn = () => items.slice(from, to).map((item, offset) => draw(item, from + offset));
    return from === 0 ? drawn() : <WhenNear key={from} lines={lines} draw={drawn} />;
  });
}

function WhenNear({ lines, draw }: { lines: number; draw(): ComponentChildren }) {
  const gap = useRef<HTMLSpanElement>(null);
  const [isNear, setNear] = useState(false);
  useLayoutEffect(() => {
    if (!gap.current) return;
    const observer = new IntersectionObserver((seen) => seen.some((each) => each.isIntersecting) && setNear(true), {
      root: gap.current.closest('.box-scroller'),
      rootMargin: '1500px',
    });
    observer.observe(gap.current);
    return () => observer.disconnect();
  }, [isNear]);
  return isNear ? (
    <span class="call-batch">{draw()}</span>
  ) : (
    <span ref={gap} class="call-batch" data-partial style={{ height: `${lines}lh` }} />
  );
}

/** A text of any length, with its hidden characters revealed. */
export function LongText({ text, draw = reveal }: { text: string; draw?(text: string): ComponentChildren }) {
  const pieces = useMemo(() => {
    const cut = (index: number) => between(text, index * PIECE_LENGTH);
    return Array.from({ length: Math.ceil(text.length / PIECE_LENGTH) }, (_, at) => text.slice(cut(at), cut(at + 1)));
  }, [text]);
  return <Batches items={pieces} height={heightOf} draw={(piece) => draw(piece)} />;
}
