// A tool call, whole, as lines for a terminal.
import { styleText } from 'node:util';
import type { PermissionRequest } from '../../core/answers.ts';
import { linesOf } from '../../core/call/compare.ts';
import { type Body, bodyOf, cautionsOf, remarksOf, type Section } from '../../core/call/layout.ts';
import { type DiffLine, foldLabel, SIGNS } from '../../core/call/rows.ts';
import { type DiffSpan, foldedLabel, spansOf } from '../../core/call/spans.ts';
import { oneLine } from './text.ts';

type Style = Extract<Parameters<typeof styleText>[0], string>;
type Paint = (style: Style | undefined, text: string) => string;

const COLOURS = { added: 'green', removed: 'red', same: undefined } as const;

const safeLines = (text: string) => linesOf(text).map((line) => oneLine(line.replace(/\n$/, '')));

export function detailLines(request: PermissionRequest, { colour }: { colour: boolean }): string[] {
  const paint: Paint = (style, text) => (colour && style ? styleText(style, text, { validateStream: false }) : text);
  return [
    ...cautionsOf(request).map((caution) => paint('yellow', oneLine(caution))),
    ...bodyLines(bodyOf(request), paint),
    ...remarksOf(request).map(({ words, quoted }) => paint('dim', words) + oneLine(quoted)),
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
      return [...body.files.map((file) => paint('bold', oneLine(file))), ...safeLines(body.text).map(barred)];
    case 'fields':
      if (body.fields.length === 0) return ['  No input'];
      return body.fields.flatMap(({ name, value }) => {
        const [label, lines] = [`  ${paint('bold', oneLine(name))}:`, safeLines(value)];
        return lines.length === 1 ? `${label} ${lines[0]}` : [label, ...lines.map(barred)];
      });
    case 'changes':
      return body.sections.flatMap((section) => sectionLines(section, paint));
  }
}

function sectionLines({ file, notes, added, removed, rows, digits }: Section, paint: Paint): string[] {
  const span = (each: DiffSpan) => {
    if (each.is === 'folded') return paint('italic', `[… ${foldedLabel(each)} …]`);
    const text = oneLine(each.is === 'blank' ? each.text.replaceAll(' ', '·') : each.text, '→   ');
    return paint(each.isChanged ? 'inverse' : undefined, text);
  };
  const line = (row: DiffLine) => {
    const text = paint(COLOURS[row.is], `${SIGNS[row.is]} ${spansOf(row).map(span).join('')}`);
    const ending = row.ending ? paint('yellow', ` <${row.ending}>`) : '';
    return `${paint('dim', String(row.number ?? '').padStart(digits + 2))} ${text}${ending}`;
  };
  return [
    `${paint('bold', oneLine(file))}  ${paint('green', `+${added}`)} ${paint('red', `-${removed}`)}`,
    ...notes.map((note) => `  ${oneLine(note)}`),
    ...rows.map((row) =>
      row.is === 'fold' ? paint('dim', `${'⋮'.padStart(digits + 2)} ${foldLabel(row)}`) : line(row),
    ),
  ];
}
