// A tool call, whole, as lines for a terminal.
import { styleText } from 'node:util';
import type { PermissionRequest } from '../../core/answers.ts';
import { linesOf } from '../../core/call/compare.ts';
import { type Body, bodyOf, cautionsOf, remarksOf, type Section } from '../../core/call/layout.ts';
import { type DiffLine, foldLabel, SIGNS } from '../../core/call/rows.ts';
import { type DiffSpan, foldedLabel, spansOf } from '../../core/call/spans.ts';
import { splitHidden } from '../../core/hidden.ts';

type Style = Extract<Parameters<typeof styleText>[0], string>;
type Paint = (style: Style | undefined, text: string) => string;

const COLOURS = { added: 'green', removed: 'red', same: undefined } as const;

/** With no control character of the agent's in it. A line feed, too, is named. */
const safe = (text: string, tab = '    ') =>
  splitHidden(text)
    .map((part) => (part.isHidden ? `<${part.text}>` : part.text))
    .join('')
    .replaceAll('\n', '<U+000A>')
    .replaceAll('\t', tab);

const safeLines = (text: string) => linesOf(text).map((line) => safe(line.replace(/\n$/, '')));

export function detailLines(request: PermissionRequest, { colour }: { colour: boolean }): string[] {
  const paint: Paint = (style, text) => (colour && style ? styleText(style, text, { validateStream: false }) : text);
  return [
    ...cautionsOf(request).map((caution) => paint('yellow', safe(caution))),
    ...bodyLines(bodyOf(request), paint),
    ...remarksOf(request).map(({ words, quoted }) => paint('dim', words) + safe(quoted)),
  ];
}

/** Each line of the agent's has a margin before it, so that none can pass for one of ours. */
function bodyLines(body: Body, paint: Paint): string[] {
  const barred = (line: string) => `${paint('dim', '  │')} ${line}`;
  switch (body.is) {
    case 'command': {
      const lines = safeLines(body.text);
      const margin = (index: number) => (lines.length > 1 ? `${String(index + 1).padStart(3)} │` : '  $');
      return lines.map((line, index) => `${paint('dim', margin(index))} ${line}`);
    }
    case 'patch':
      return [...body.files.map((file) => paint('bold', safe(file))), ...safeLines(body.text).map(barred)];
    case 'fields':
      if (body.fields.length === 0) return ['  No input'];
      return body.fields.flatMap(({ name, value }) => {
        const [label, lines] = [`  ${paint('bold', safe(name))}:`, safeLines(value)];
        return lines.length === 1 ? `${label} ${lines[0]}` : [label, ...lines.map(barred)];
      });
    case 'changes':
      return body.sections.flatMap((section) => sectionLines(section, paint));
  }
}

function sectionLines({ file, notes, added, removed, rows, digits }: Section, paint: Paint): string[] {
  const span = (each: DiffSpan) => {
    if (each.is === 'folded') return paint('italic', `[… ${foldedLabel(each)} …]`);
    const text = safe(each.is === 'blank' ? each.text.replaceAll(' ', '·') : each.text, '→   ');
    return paint(each.isChanged ? 'inverse' : undefined, text);
  };
  const line = (row: DiffLine) => {
    const text = paint(COLOURS[row.is], `${SIGNS[row.is]} ${spansOf(row).map(span).join('')}`);
    const ending = row.ending ? paint('yellow', ` <${row.ending}>`) : '';
    return `${paint('dim', String(row.number ?? '').padStart(digits + 2))} ${text}${ending}`;
  };
  return [
    `${paint('bold', safe(file))}  ${paint('green', `+${added}`)} ${paint('red', `-${removed}`)}`,
    ...notes.map((note) => `  ${safe(note)}`),
    ...rows.map((row) =>
      row.is === 'fold' ? paint('dim', `${'⋮'.padStart(digits + 2)} ${foldLabel(row)}`) : line(row),
    ),
  ];
}
