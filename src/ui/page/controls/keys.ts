// The keyboard. A control names its own shortcut in `aria-keyshortcuts`, and the key presses or focuses it.

/** A letter that comes this soon after one with no meaning here is part of a text for some other window. */
const STRAY_MS = 1000;

export const DECIDE = 'Control+Enter';

/** Safari ends a composition before the Enter that ends it arrives, and marks that key with code 229. */
export const isComposing = ({ isComposing, keyCode }: KeyboardEvent) => isComposing || keyCode === 229;

function nameOf({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): string | undefined {
  if (altKey) return undefined;
  if (ctrlKey || metaKey) return key === 'Enter' ? DECIDE : undefined;
  return key.length === 1 ? key.toLowerCase() : key;
}

/** `others` are the shortcuts that have no control. */
export function listenToKeys(others: Record<string, () => void>): void {
  let strayAt = Number.NEGATIVE_INFINITY;

  function actionFor(name: string): (() => void) | undefined {
    const control = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(name)}"]`);
    if (!control) return others[name];
    return () => (control.matches('textarea, [data-focus-only]') ? control.focus() : control.click());
  }

  // A key that is held down must not decide one card after another.
  addEventListener('keydown', (event) => event.repeat && event.key === 'Enter' && event.preventDefault(), true);
  addEventListener('keydown', (event) => {
    const { target, timeStamp } = event;
    const name = nameOf(event);
    if (!name || event.defaultPrevented || isComposing(event)) return;
    if (target instanceof Element && target.matches('textarea, input[type="text"]')) {
      if (name === 'Escape') target.closest<HTMLElement>('[tabindex="-1"]')?.focus();
      return;
    }
    const action = actionFor(name);
    if (/^\S$/.test(name) && (!action || timeStamp - strayAt < STRAY_MS)) strayAt = timeStamp;
    else if (action) {
      event.preventDefault();
      action();
    }
  });
}
