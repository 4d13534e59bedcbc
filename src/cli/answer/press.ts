// What a key does to a form. Nothing is selected at first but an empty reply, so no one key decides anything.
import { MAX_ANSWER_LENGTH, type Request } from '../../core/answers.ts';
import type { Waiter } from '../../link/protocol.ts';
import type { Deed } from './card.ts';
import { EMPTY, edit, textIn } from './field.ts';
import type { Keystroke } from './keys.ts';
import { type Form, type Layout, layOut, type Screen } from './layout.ts';

const UNREAD = { top: 0, seen: { rows: 0, width: 0 } };

export function openForm(waiter: Waiter, request?: Request, drafts: Form['drafts'] = {}): Form {
  const isReply = request?.kind === 'ask' || request?.kind === 'message';
  return { waiter, request, page: 0, picked: [], drafts, selected: isReply ? 'reply' : undefined, ...UNREAD };
}

export function press(given: Form, key: Keystroke, screen: Screen): { form: Form; deed?: Deed } {
  const form = { ...given, notice: undefined };
  const layout = layOut(form, screen);
  const { chosen, choices, room } = layout;
  const scroll = (rows: number) => ({ form: { ...form, top: form.top + rows } });
  const select = (id: string | undefined) => ({ form: inView({ ...form, selected: id }, screen) });
  const page = Math.max(1, room - 1);
  const at = choices.findIndex(({ id }) => id === form.selected);
  const isPastScreen = (row: number) => row > form.top + room;
  const isSpace = key.name === 'text' && key.text === ' ';

  switch (key.name) {
    case 'return':
      return confirm(form, layout, screen);
    case 'pagedown':
      return scroll(page);
    case 'pageup':
      return scroll(-page);
    case 'down':
      if (isPastScreen(chosen?.end ?? (choices[0]?.start ?? 0) + 1)) return scroll(1);
      return select((choices[at + 1] ?? chosen)?.id);
    case 'up':
      if (at > 0) return select(choices[at - 1]?.id);
      return { form: { ...scroll(-1).form, selected: chosen?.takesText ? chosen.id : undefined } };
  }
  const draft = chosen && form.drafts[chosen.id];
  if (chosen?.takesText && !(isSpace && !textIn(draft))) {
    const field = edit(draft ?? EMPTY, key);
    if (textIn(field).length > MAX_ANSWER_LENGTH)
      return { form: { ...form, notice: `That would be over ${MAX_ANSWER_LENGTH} characters, so it was left out.` } };
    return { form: inView({ ...form, drafts: { ...form.drafts, [chosen.id]: field } }, screen) };
  }
  if (isSpace) return chosen?.isTicked === undefined ? scroll(page) : confirm(form, layout, screen);
  if (key.name === 'home' || key.name === 'end') return scroll(key.name === 'end' ? layout.length : -layout.length);
  // Any other text is probably meant for another window, and takes the selection away.
  const isDigit = key.name === 'text' && !key.isPasted && /^[1-9]$/.test(key.text);
  return select(isDigit ? choices[Number(key.text) - 1]?.id : undefined);
}

function confirm(form: Form, { chosen }: Layout, screen: Screen): { form: Form; deed?: Deed } {
  if (!chosen) return { form: { ...form, notice: 'Choose first, by number or with the arrows.' } };
  if (chosen.approves && form.seen.rows < chosen.end) {
    const notice = 'Not yet: read on to the end first.';
    return { form: { ...form, selected: undefined, top: form.seen.rows, notice } };
  }
  const { onEnter } = chosen;
  if (onEnter.do === 'object') return { form: inView({ ...form, notice: onEnter.notice }, screen) };
  if (onEnter.do !== 'change') return { form, deed: onEnter };
  return { form: { ...form, ...onEnter.to, ...('page' in onEnter.to && { selected: undefined, ...UNREAD }) } };
}

/** Scrolls no further than it takes to show the selected choice, or of a tall one its cursor or its start. */
function inView(form: Form, screen: Screen): Form {
  const { chosen, cursorRow, room } = layOut(form, screen);
  if (!chosen) return form;
  const whole = Math.min(Math.max(form.top, chosen.end - room), chosen.start);
  return { ...form, top: Math.max(whole, (cursorRow ?? 0) + 1 - room) };
}
