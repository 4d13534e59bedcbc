// Words that an answer would leave behind, and the question that comes before they are dropped.
import type { Answer } from '../../../core/answers.ts';
import { needsAim } from '../aim.ts';
import { button, h, uniqueId } from '../dom.ts';

function wordsIn(answer: Answer): string[] {
  if (answer.type === 'text') return [answer.text.trim()];
  if (answer.type === 'choices') return answer.choices.flat();
  return answer.type === 'deny' && answer.reason ? [answer.reason] : [];
}

/** `entered` is each text that the person typed and each option that they chose. */
export const leavesOut = (answer: Answer, entered: string[]): boolean =>
  entered.some((words) => !wordsIn(answer).includes(words));

export function createLeftOutQuestion() {
  const element = h('div', { class: 'left-out warning', role: 'group', 'aria-label': 'Unsent words', hidden: true });
  function close(): void {
    if (element.contains(document.activeElement)) element.closest<HTMLElement>('[tabindex="-1"]')?.focus();
    element.hidden = true;
    element.replaceChildren();
  }
  return {
    element,
    close,
    /** `label` is that of the button that was pressed, and `proceed` does what it would have. */
    ask(label: string, proceed: () => void): void {
      const words = h('p', { id: uniqueId() }, h('strong', {}, label), ' does not send all that you entered here.');
      const back = button('Go back', close, { 'aria-describedby': words.id });
      const drop = needsAim(button('Drop my words and go on', proceed));
      element.replaceChildren(words, h('div', { class: 'row' }, back, drop));
      element.hidden = false;
      back.focus();
    },
  };
}
