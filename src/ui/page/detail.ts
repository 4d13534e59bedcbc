// A tool call, whole, as a person can judge it.
import { diffLines } from 'diff';
import type { Detail } from '../../core/answers.ts';
import { type Child, h } from './dom.ts';
import { reveal } from './reveal.ts';
import { scrollBox } from './scroll-box.ts';

/** For all the changes of one call. Past it, the old text shows as removed and the new as added. */
const DIFF_BUDGET_MS = 100;
const KINDS: Record<string, string> = { '+': 'added', '-': 'removed' };

export function detailView(detail: Detail): Child[] {
  switch (detail.type) {
    case 'command':
      return [scrollBox('Command', 'code', commandLines(detail.command))];
    case 'input':
      return [scrollBox('Input', 'code', h('pre', {}, reveal(JSON.stringify(detail.input, null, 2) ?? 'No input')))];
    case 'patch':
      return [...detail.files.map(file), scrollBox('Changes', 'code', linesOf(detail.patch).map(patchLine))];
    case 'edit':
      return [file(detail.file), scrollBox('Changes', 'code', editLines(detail.changes))];
  }
}

const file = (path: string) => h('p', { class: 'file' }, reveal(path));
const linesOf = (text: string) => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));
const note = (text: string) => h('div', { class: 'line note' }, text);

/** Several lines are numbered, so that a new command cannot pass for a line that wrapped. */
function commandLines(command: string): HTMLElement {
  const lines = command.match(/[^\n]*\n|[^\n]+/g) ?? [];
  return h(
    'pre',
    { class: lines.length > 1 && 'numbered' },
    lines.map((text) => h('span', {}, reveal(text))),
  );
}

function line(sign: string, text: string): HTMLElement {
  return h(
    'div',
    { class: `line ${KINDS[sign] ?? ''}` },
    h('span', { class: 'sign' }, sign),
    h('span', {}, reveal(text)),
  );
}

function patchLine(text: string): HTMLElement {
  return /^[-+ ]/.test(text)
    ? line(text.charAt(0), text.slice(1))
    : h('div', { class: 'line note' }, h('span', {}, reveal(text)));
}

function editLines(changes: Extract<Detail, { type: 'edit' }>['changes']): Child[] {
  const deadline = Date.now() + DIFF_BUDGET_MS;
  return changes.flatMap(({ before, after, everywhere }, index) => [
    changes.length > 1 && note(`Change ${index + 1} of ${changes.length}`),
    before === undefined && note(after === '' ? 'Writes an empty file' : 'Writes the whole file'),
    everywhere && note('Replaces every occurrence'),
    ...compare(before ?? '', after, deadline - Date.now()),
  ]);
}

function compare(before: string, after: string, timeout: number): HTMLElement[] {
  const parts = (timeout > 0 && diffLines(before, after, { timeout })) || [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return parts.flatMap(({ value, added, removed }) =>
    linesOf(value).map((text) => line(added ? '+' : removed ? '-' : ' ', text)),
  );
}
