// The keyboard. A control names its own shortcut in `aria-keyshortcuts`, and the key presses or focuses it.

/** A key this soon after a letter that was no shortcut is part of a text, for a box that has gone or for another window. */
const TYPING_MS = 1000;

export const DECIDE = 'Control+Enter';

/** Safari ends a composition before the Enter that ends it arrives, and marks that key with code 229. */
export const isComposing = ({ isComposing, keyCode }: KeyboardEvent) => isComposing || keyCode === 229;

function nameOf({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): string | undefined {
  if (altKey) return undefined;
  if (ctrlKey || metaKey) return key === 'Enter' ? DECIDE : undefined;
  return key.length === 1 ? key.toLowerCase() : key;
}

/** Whether the person can see it, which neither a scroll nor anything on top prevents. */
function isInView(control: Element): boolean {
  const { x, y, width, height } = control.getBoundingClientRect();
  return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** A box only takes the keyboard, and so does a decision that is out of view or has alternatives. */
function use(control: HTMLElement, name: string): void {
  if (control.matches('textarea, [data-focus-only]') || (name === DECIDE && !isInView(control))) control.focus();
  else control.click();
}

/** `others` are the shortcuts that have no control. */
export function listenToKeys(others: Record<string, () => void>): void {
  let typedAt = Number.NEGATIVE_INFINITY;

  function actionFor(name: string, target: EventTarget | null): (() => void) | undefined {
    const control = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(name)}"]`);
    if (!control) return others[name];
    // On a link or on another button, the key is that one's.
    const isTaken =
      name === DECIDE && target !== control && target instanceof Element && target.matches('a, button, summary');
    return isTaken ? undefined : () => use(control, name);
  }

  // A key that is held down must not decide one card after another.
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault(), true);
  addEventListener('keydown', (event) => {
    const { target, timeStamp } = event;
    const name = nameOf(event);
    if (!name || isComposing(event)) return;
    const isLetter = /^\S$/.test(name);
    if (target instanceof Element && target.matches('textarea, input[type="text"]')) {
      typedAt = name === 'Escape' || name.endsWith('Enter') ? Number.NEGATIVE_INFINITY : timeStamp;
      if (name === 'Escape' && !event.defaultPrevented) target.closest<HTMLElement>('[tabindex="-1"]')?.focus();
      return;
    }
    const action = event.defaultPrevented ? undefined : actionFor(name, target);
    const isText = (isLetter || name === DECIDE) && timeStamp - typedAt < TYPING_MS;
    if (isLetter && (isText || !action)) typedAt = timeStamp;
    if (!action || isText) return;
    event.preventDefault();
    action();
  });
}
