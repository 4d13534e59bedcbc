interface Fence {
  line: number;
  marks: string;
  /** The language named after the marks. Only an opening fence has one. */
  info: string;
}

const FENCE = /^(?:(?:[-*+>]|\d{1,3}[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})(.*)/;

/** The message's lines, with a blank one for each line of a fenced code block. */
export function linesOutsideCode(message: string): string[] {
  const lines = (message.includes('\r') ? message.replace(/\r\n?/g, '\n') : message).split('\n');
  if (!message.includes('```') && !message.includes('~~~')) return lines;
  const fences = findFences(lines);
  let reading = pair(fences, lines.length);
  const [first] = fences;
  // A message whose start was cut off may begin inside a code block. Its first fence then closes that block.
  if (reading.faults > 0 && first && !first.info && !isIntroduced(lines, first)) {
    const other = pair(fences.slice(1), lines.length);
    if (other.faults < reading.faults) reading = { ...other, blocks: [[first.line, first.line], ...other.blocks] };
  }
  for (const [from, to] of reading.blocks) lines.fill('', from, to + 1);
  return lines;
}

function findFences(lines: readonly string[]): Fence[] {
  const fences: Fence[] = [];
  lines.forEach((text, line) => {
    if (!text.includes('```') && !text.includes('~~~')) return;
    const [, marks, info = ''] = FENCE.exec(text.trim()) ?? [];
    if (marks) fences.push({ line, marks, info: info.trim() });
  });
  return fences;
}

function isIntroduced(lines: readonly string[], { line }: Fence): boolean {
  return (lines[line - 1] || lines[line - 2] || '').trimEnd().endsWith(':');
}

function pair(fences: readonly Fence[], lineCount: number): { blocks: [number, number][]; faults: number } {
  const blocks: [number, number][] = [];
  let faults = 0;
  let open: Fence | undefined;
  let depth = 0;
  for (const fence of fences) {
    if (!open) open = fence;
    else if (!fence.marks.startsWith(open.marks)) continue;
    // Models nest blocks in a markdown sample without lengthening its fence.
    else if (fence.info && (open.info === 'md' || open.info === 'markdown')) depth++;
    else if (fence.info) faults++;
    else if (depth > 0) depth--;
    else {
      blocks.push([open.line, fence.line]);
      open = undefined;
    }
  }
  if (open) blocks.push([open.line, lineCount]);
  return { blocks, faults: faults + (open ? 1 : 0) };
}
