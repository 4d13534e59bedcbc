// The reply box under a conversation. Its text goes only when the session has confirmed it.
import type { PanelSession } from '../../panel-protocol.ts';
import { needsAim } from '../aim.ts';
import { enterPresses, row, textField } from '../cards/controls.ts';
import type { Act } from '../connection.ts';
import { button, h, setText, uniqueId } from '../dom.ts';
import { problemLine } from '../problem.ts';

export function createComposer(session: string, act: Act, onSent: () => void) {
  let way: PanelSession['reply'];
  let isSending = false;
  let sent = '';
  const problem = problemLine();
  const note = h('p', { class: 'hint', id: uniqueId(), role: 'status' });
  const field = textField('Reply', 'Reply', 2);
  field.setAttribute('aria-describedby', note.id);
  const send = needsAim(button('Send', () => void submit(), { class: 'primary' }));
  enterPresses(field, send);
  field.addEventListener('input', refresh);

  function refresh(): void {
    send.disabled = isSending || (way?.via ?? 'none') === 'none' || !field.value.trim();
    field.readOnly = isSending;
    setText(note, isSending ? 'Sending…' : (way?.note ?? ''));
  }

  function setDraft(text: string): void {
    field.value = text;
    field.dispatchEvent(new Event('input', { bubbles: true }));
  }

  async function submit(): Promise<void> {
    field.focus();
    sent = field.value.trim();
    isSending = true;
    refresh();
    const arrived = await problem.attempt(act({ do: 'reply', session, text: field.value }));
    isSending = false;
    setDraft(arrived ? '' : field.value);
    if (arrived) onSent();
  }

  return {
    content: [field, problem.element, row(note, send)],
    /** What would be lost with the page. The daemon keeps a reply that is on its way. */
    draft: () => (isSending ? '' : field.value.trim()),
    hasSent: (text: string) => sent === text.trim(),
    add(text: string): void {
      if (!field.value.includes(text)) setDraft(field.value ? `${field.value}\n${text}` : text);
      field.focus();
    },
    update(next: PanelSession['reply']): void {
      way = next;
      refresh();
    },
  };
}
