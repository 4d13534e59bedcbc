// A card as rows of a terminal: a fixed top line, one long page that ends in the choices, and a foot.
import { formatDuration } from '../../core/duration.ts';
import { bodyOf, type Choice, choicesOf, type TerminalCard } from './card.ts';
import { characterAt, EMPTY, textIn } from './field.ts';
import { clip, wrap } from './rows.ts';
import { linesOf, oneLine, type Paint } from './text.ts';

export interface Screen {
  width: number;
  height: number;
  paint: Paint;
}

/** A card, and how far the person has got with it. */
export interface Form extends TerminalCard {
  /** The id of a choice. */
  selected?: string;
  /** The page's first row on the screen. */
  top: number;
  /** So many rows have been on the screen with none skipped, at this width. */
  seen: { rows: number; width: number };
  notice?: string;
  /** Why the prompt can no longer be answered. */
  over?: string;
}

export type Layout = ReturnType<typeof layOut>;

const INDENT = '     ';
const CURSOR = { on: '\x1b[7m', off: '\x1b[27m' };

/** A body can be a megabyte, and a key does not change it. */
let latest: { basis: unknown[]; rows: string[] } | undefined;

function bodyRows(form: Form, { width, paint }: Screen): string[] {
  const basis = [form.request ?? form.waiter, form.page, width, paint];
  if (!latest?.basis.every((each, index) => each === basis[index])) {
    // The margin is on every row, so that no text of the agent's can pass for a choice.
    const margin = paint('dim', '│');
    const rows = bodyOf(form, paint).flatMap((line) => wrap(line, width - 2).map((row) => `${margin} ${row}`));
    latest = { basis, rows: [...rows, ''] };
  }
  return latest.rows;
}

export function layOut(form: Form, screen: Screen) {
  const { width, height, paint } = screen;
  const body = bodyRows(form, screen);
  const menu: string[] = [];
  const offered = choicesOf(form);
  // While a choice takes words a digit is one of them, so no number may suggest that it selects.
  const isTyping = offered.some(({ id, takesText }) => takesText && id === form.selected);
  const choices = offered.map((choice, index) => {
    const start = body.length + menu.length;
    menu.push(...choiceRows(form, choice, isTyping ? '-' : `${index + 1}.`, screen));
    return { ...choice, start, end: body.length + menu.length };
  });
  const notice = form.notice ?? form.over;
  const notices = notice ? wrap(paint('yellow', oneLine(notice)), width).slice(0, height - 3) : [];
  const cursor = menu.findIndex((row) => row.includes(`${CURSOR.on}${CURSOR.on}`));
  return {
    choices,
    chosen: choices.find(({ id }) => id === form.selected),
    cursorRow: cursor < 0 ? undefined : body.length + cursor,
    notices,
    length: body.length + menu.length,
    room: height - 2 - notices.length,
    rowAt: (index: number) => body[index] ?? menu[index - body.length] ?? '',
  };
}

function choiceRows({ selected, drafts }: Form, choice: Choice, bullet: string, { width, paint }: Screen): string[] {
  const isSelected = choice.id === selected;
  const box = choice.isTicked === undefined ? '' : choice.isTicked ? '[x] ' : '[ ] ';
  const label = box + oneLine(choice.label);
  const { before, after } = drafts[choice.id] ?? EMPTY;
  const ahead = /^[\S ]/.test(after) ? after : ` ${after}`;
  const under = characterAt(ahead, 0);
  // The cursor's mark is doubled, which tells it from any other use of that style.
  const typed = isSelected
    ? `${before}${CURSOR.on}${CURSOR.on}${under}${CURSOR.off}${ahead.slice(under.length)}`
    : before + after;
  const lines = [
    isSelected ? paint('cyan', paint('bold', label)) : label,
    ...(choice.notes ?? []).flatMap(linesOf).map((note) => paint('dim', note)),
    ...(choice.caution ? [paint('yellow', oneLine(choice.caution))] : []),
    ...(choice.takesText && (isSelected || textIn(drafts[choice.id])) ? `› ${typed}`.split('\n') : []),
  ];
  const mark = `${isSelected ? '>' : ' '}${bullet.padStart(3)} `;
  return lines.flatMap((line) => wrap(line, width - INDENT.length)).map((row, at) => (at ? INDENT : mark) + row);
}

/** The rows to draw, and the form as it is once they have been seen. `others` counts the rest of the queue. */
export function frameOf(given: Form, screen: Screen, others: number, now: number): { rows: string[]; form: Form } {
  const { width, paint } = screen;
  const layout = layOut(given, screen);
  const { length, room } = layout;
  // Another width gives other rows, so a page that was read in part begins again.
  const isLost = given.seen.width !== width && given.seen.rows < Infinity;
  const top = isLost ? 0 : Math.max(0, Math.min(given.top, length - room));
  const before = isLost ? 0 : given.seen.rows;
  const reached = top <= before ? Math.max(before, top + room) : before;
  const form = { ...given, top, seen: { rows: reached >= length ? Infinity : reached, width } };
  const heading = ` ${formatDuration(now - form.waiter.since)} · ${oneLine(form.waiter.caption)} `;
  const rows = [
    paint('inverse', clip(heading, width)),
    ...Array.from({ length: room }, (_, index) => layout.rowAt(top + index)),
    ...layout.notices,
    paint('inverse', hintsOf(layout, top, others, width)),
  ];
  return { rows, form };
}

/** The keys that matter now, as many as fit. */
function hintsOf({ length, room, chosen, choices }: Layout, top: number, others: number, width: number): string {
  const below = length - top - room;
  const paging = below > 0 ? [`↓ ${below} more: ${chosen?.takesText ? 'PgDn' : 'Space'}`] : [];
  const enter = chosen?.takesText
    ? 'Type, then Enter'
    : chosen?.isTicked === undefined
      ? 'Enter does it'
      : 'Enter ticks';
  const hints = [
    ...paging,
    chosen ? enter : `1-${Math.min(choices.length, 9)}, Enter`,
    'Esc leaves',
    ...(others > 0 ? [`Tab: ${others} more waiting`] : []),
    '↑↓ move',
    ...(top > 0 ? [`↑ ${top} above: PgUp`] : []),
  ];
  while (hints.length > 1 && hints.join(' · ').length + 2 > width) hints.pop();
  return clip(` ${hints.join(' · ')} `, width + 1);
}
