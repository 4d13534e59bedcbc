import type { Answer } from '../../../core/answers.ts';
import type { Prompt } from '../../../core/view.ts';
import { needsAim } from '../aim.ts';
import { button, type Child, h } from '../dom.ts';
import { createLeftOutQuestion, leavesOut } from './left-out.ts';

/** What one kind of prompt puts in its card. */
export interface CardBody {
  content: Child[];
  update?(prompt: Prompt): void;
}

export type Controls = ReturnType<typeof createControls>;

interface Options {
  look?: 'primary' | 'danger' | 'quiet';
  /** Enter does not press it, since that key may have been meant for something else. Space does. */
  approves?: boolean;
}

/** How long a card that has just appeared takes no decision, for a pointer that was already on its way there. */
const INERT_MS = 600;

/**
 * The buttons that decide a prompt. `answer` gives undefined while the button has nothing to send.
 * An answer that leaves out any of `entered` is sent only after `question`.
 */
export function createControls(send: (answer: Answer) => Promise<void>, entered: () => string[]) {
  const question = createLeftOutQuestion();
  const deciders = new Map<HTMLButtonElement, () => Answer | undefined>();
  let inert = true;
  let sending = false;
  let timer: number | undefined;

  function refresh(): void {
    for (const [element, answer] of deciders) {
      const disabled = inert || sending || !answer();
      // A disabled button would drop the keyboard's place.
      if (disabled && element === document.activeElement)
        element.closest<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
      element.disabled = disabled;
    }
  }

  async function submit(answer: Answer): Promise<void> {
    question.close();
    sending = true;
    refresh();
    await send(answer);
    sending = false;
    refresh();
  }

  function decide(label: string, answer: () => Answer | undefined, { look, approves }: Options = {}) {
    const press = () => {
      const given = answer();
      if (given && leavesOut(given, entered())) question.ask(label, () => void submit(given));
      else if (given) void submit(given);
    };
    const element = needsAim(button(label, press, { class: look, disabled: true }));
    element.addEventListener('keydown', (event) => {
      if (approves && event.key === 'Enter') event.preventDefault();
    });
    deciders.set(element, answer);
    return element;
  }

  function holdBack(): void {
    inert = true;
    question.close();
    refresh();
    clearTimeout(timer);
    timer = window.setTimeout(() => {
      inert = false;
      refresh();
    }, INERT_MS);
  }

  return { decide, refresh, holdBack, question };
}

/** A box for the person's own words, which grows with them. */
export function textField(label: string, placeholder: string, rows = 1): HTMLTextAreaElement {
  const field = h('textarea', { 'aria-label': label, placeholder, rows });
  field.addEventListener('input', () => {
    field.rows = Math.min(8, Math.max(rows, field.value.split('\n').length, Math.ceil(field.value.length / 48)));
  });
  return field;
}

export function enterPresses(field: HTMLTextAreaElement, target: HTMLButtonElement): void {
  field.addEventListener('keydown', (event) => {
    // Safari ends a composition before the Enter that ends it arrives, and marks that key with code 229.
    if (event.key !== 'Enter' || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    if (field.value.trim()) target.click();
  });
}

export const row = (...children: (Child | Child[])[]): HTMLElement => h('div', { class: 'row' }, ...children);
