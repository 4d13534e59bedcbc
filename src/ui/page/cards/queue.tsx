// The place of the one card that is on show, and the arrows that go to the others.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { noteShift } from '../controls/aim.ts';
import { Button } from '../controls/button.tsx';
import { Icon } from '../controls/icon.tsx';
import { queue, show, shownItem, stage } from '../model/queue.ts';
import { Card } from './card.tsx';
import { Empty, Ended, Missing } from './notices.tsx';

export function Queue() {
  const current = stage.value;
  const section = useRef<HTMLElement>(null);
  const height = useRef(0);
  const showing = current.is === 'empty' ? '' : `${current.is} ${current.item.key}`;
  // These are read before the new content is drawn, while the old is still there.
  const hadFocus = section.current?.contains(document.activeElement);
  height.current = section.current?.querySelector<HTMLElement>('.card')?.offsetHeight ?? height.current;
  const wasTyping = hadFocus && document.activeElement instanceof HTMLTextAreaElement;
  const key = current.is === 'empty' ? undefined : current.item.key;
  const lastKey = useRef(key);
  const isSameItem = lastKey.current === key;
  lastKey.current = key;

  // A person who was typing goes on in the box that has their words. Any other key lands on something that it cannot press.
  useLayoutEffect(() => {
    if (!hadFocus || document.activeElement !== document.body) return;
    const box = wasTyping && isSameItem ? section.current?.querySelector('textarea') : undefined;
    (box ?? section.current)?.focus({ preventScroll: true });
    box?.setSelectionRange(box.value.length, box.value.length);
  });
  useLayoutEffect(() => {
    // A prompt is read from its top, unless the person is busy further down the window.
    if (showing) section.current?.closest('main')?.scrollTo(0, 0);
    if (showing && (hadFocus || document.activeElement === document.body)) scrollTo(0, 0);
    return watchShifts(section.current?.querySelector('.card > header'));
  }, [showing]);

  return (
    <section ref={section} class="queue" aria-label="Prompt" tabIndex={-1}>
      {current.is === 'card' && <Card key={current.item.key} item={current.item} lastPrompt={current.lastPrompt} />}
      {current.is === 'ended' && (
        <Ended
          key={key}
          item={{ ...current.item, prompt: current.lastPrompt }}
          at={current.at}
          height={height.current}
          wasTyping={wasTyping}
        />
      )}
      {current.is === 'empty' && (current.sought ? <Missing session={current.sought.session} /> : <Empty />)}
    </section>
  );
}

/** The buttons move whenever something above them grows or shrinks. */
function watchShifts(header: Element | null | undefined): (() => void) | undefined {
  if (!header) return undefined;
  const edge = () => Math.round(header.getBoundingClientRect().bottom + scrollY);
  let last = edge();
  const observer = new ResizeObserver(() => {
    if (edge() !== last) noteShift();
    last = edge();
  });
  for (const element of [header, ...document.querySelectorAll('.top')]) observer.observe(element);
  return () => observer.disconnect();
}

export function Stepper() {
  const all = queue.value;
  const at = stage.value.is === 'card' ? all.findIndex(({ key }) => key === shownItem.value?.key) : -1;
  if (at < 0 || all.length < 2) return null;
  const step = (by: number) => () => show(all.at((at + by) % all.length));
  return (
    <nav class="stepper" aria-label="Queue">
      <Button look="quiet" aria-label="Previous prompt" shortcut="p" onPress={step(-1)}>
        <Icon name="left" />
      </Button>
      <span class="hint">{`${at + 1} of ${all.length}`}</span>
      <Button look="quiet" aria-label="Next prompt" shortcut="n" onPress={step(1)}>
        <Icon name="right" />
      </Button>
    </nav>
  );
}
