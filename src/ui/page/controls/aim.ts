// A click decides only if the person brought the pointer to the button. One that came to the pointer takes no click,
// however long ago that was and whatever moved it: a new card, a line that wrapped, a window that opened or grew.
import { signal } from '@preact/signals';

/** The attribute puts an element under the guard. */
const GUARDED = '[data-aimed]';
const CAME_TO_POINTER = 'Nothing was done: this came under the pointer. Move off it and back to click it.';
const MOVED_UNDER_FINGER = 'Nothing was done: the buttons had moved. Tap again.';

let aimedAt: Element | undefined;
let hasShifted = false;

/** Why the last click was refused. */
export const refusal = signal('');

/** For a card that is back in view: a pointer that is still on its button has to come to it anew. */
export function forgetAim(): void {
  aimedAt = undefined;
  hasShifted = false;
}

/** A finger cannot be followed before it lands, so the tap after a shift is refused. */
export function noteShift(): void {
  hasShifted = true;
}

/** Whether the person may be about to press something that `element` would push away if it grew. */
export function isAimingBelow(element: Element | null): boolean {
  if (!element) return false;
  const { left, right, bottom } = element.getBoundingClientRect();
  const candidates = matchMedia('(hover: none)').matches ? 'aside, .unsent' : ':is(aside, .unsent):hover';
  return [...document.querySelectorAll(candidates)].some((other) => {
    const box = other.getBoundingClientRect();
    return box.height > 0 && box.top >= bottom && box.left < right && box.right > left;
  });
}

const guardedAt = ({ target }: Event) => (target instanceof Element && target.closest(GUARDED)) || undefined;

/** With `opensByItself`, a pointer that is first seen on a button may have been there before the page was. */
export function guardClicks({ opensByItself }: { opensByItself: boolean }): void {
  let last: PointerEvent | undefined;
  let isTouch = false;

  /** By the screen's coordinates, since the window itself may have moved. */
  function cameFromOutside(target: Element, now: PointerEvent): boolean {
    if (!last) return !opensByItself;
    const x = now.clientX + last.screenX - now.screenX;
    const y = now.clientY + last.screenY - now.screenY;
    const { left, right, top, bottom } = target.getBoundingClientRect();
    const hasMoved = last.screenX !== now.screenX || last.screenY !== now.screenY;
    return hasMoved && (x < left || x >= right || y < top || y >= bottom);
  }

  function follow(event: PointerEvent): void {
    isTouch = event.pointerType !== 'mouse';
    const target = guardedAt(event);
    if (target !== aimedAt) aimedAt = target && cameFromOutside(target, event) ? target : undefined;
    if (aimedAt || !target) refusal.value = '';
    last = event;
  }

  function judge(event: MouseEvent): void {
    const target = guardedAt(event);
    // A click with no count comes from the keyboard, which presses only what the person has focused.
    if (!target || event.detail === 0) return;
    const isMeant = isTouch ? !hasShifted : target === aimedAt;
    hasShifted = false;
    if (isMeant) return;
    event.preventDefault();
    event.stopPropagation();
    refusal.value = isTouch ? MOVED_UNDER_FINGER : CAME_TO_POINTER;
  }

  addEventListener('pointermove', follow, { capture: true });
  addEventListener('pointerdown', follow, { capture: true });
  addEventListener('click', judge, { capture: true });
  // A refused press must not leave the keyboard on the button either, where Space would press it.
  addEventListener('mousedown', (event) => !isTouch && guardedAt(event) !== aimedAt && event.preventDefault());
  document.documentElement.addEventListener('pointerleave', () => {
    last = undefined;
    aimedAt = undefined;
  });
}
