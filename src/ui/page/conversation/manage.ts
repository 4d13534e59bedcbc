// Rename and End. Each opens a row of its own under the session's name.
import type { PanelSession } from '../../panel-protocol.ts';
import { needsAim } from '../aim.ts';
import { row } from '../cards/controls.ts';
import type { Act } from '../connection.ts';
import { button, type Child, h, uniqueId } from '../dom.ts';
import type { problemLine } from '../problem.ts';

export function createManage(session: string, act: Act, problem: ReturnType<typeof problemLine>) {
  let current: PanelSession | undefined;
  let opener: HTMLElement | undefined;
  const element = h('div', { hidden: true });
  const rename = button('Rename', askName, { class: 'quiet' });
  const end = button('End…', askToEnd, { class: 'quiet' });

  function open(from: HTMLElement, focus: HTMLElement, ...content: Child[]): void {
    opener = from;
    problem.element.textContent = '';
    element.replaceChildren(row(content));
    element.hidden = false;
    focus.focus();
  }

  function close(): void {
    element.hidden = true;
    element.replaceChildren();
    problem.element.textContent = '';
    opener?.focus();
  }

  function askName(): void {
    const field = h('input', {
      class: 'field',
      'aria-label': 'Name',
      placeholder: 'Empty for its own title',
      value: current?.name,
    });
    const save = button('Save', async () => {
      if (await problem.attempt(act({ do: 'rename', session, name: field.value }))) close();
    });
    field.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.isComposing) return;
      event.preventDefault();
      save.click();
    });
    open(rename, field, field, save, button('Cancel', close));
    field.select();
  }

  function askToEnd(): void {
    const words = h('p', { class: 'hint', id: uniqueId() }, 'End this session? Work in progress stops.');
    const cancel = button('Cancel', close, { 'aria-describedby': words.id });
    const confirm = button(
      'End session',
      async () => {
        cancel.focus();
        confirm.disabled = true;
        await problem.attempt(act({ do: 'end', session }));
        confirm.disabled = false;
      },
      { class: 'danger' },
    );
    open(end, cancel, words, needsAim(confirm), cancel);
  }

  element.addEventListener('keydown', (event) => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    close();
  });
  return {
    element,
    buttons: [rename, end],
    close,
    /** Undefined once the session has ended. */
    update(next: PanelSession | undefined): void {
      current = next;
      rename.hidden = !next;
      end.hidden = !next || next.whyNotEnd !== undefined;
      if (opener?.hidden && !element.hidden) close();
    },
  };
}
