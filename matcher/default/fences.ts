interface Fence {
  line: number;
  marks: string;
  /** The language named after the marks. Only an opening fence has one. */
  info: string;
  /** The indentation and list marker before the marks. */
  prefix: string;
  /** It follows a colon and has text right under it, as an opening fence does. */
  looksOpening: boolean;
}

const FENCE = /^(?:(?:[-*+>]|\d{1,3}[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})(.*)/;

/** The message's lines, with a blank one for each line of a fenced code block. */
export function linesOutsideCode(message: string): string[] {
  const lines = (message.includes('\r') ? message.replace(/\r\n?/g, '\n') : message).split('\n');
  if (!message.includes('```') && !message.includes('~~~')) return lines;
  const fences = findFences(lines);
  let reading = pair(fences, lines.length, isInSample);
  // Models nest blocks in a block without lengthening its fence. That reading holds if it leaves no fence over.
  const nested = fences.length > 3 && pair(fences, lines.length, mayOpen);
  if (nested && nested.faults === 0) reading = nested;
  const [first] = fences;
  // A message whose start was cut off may begin inside a code block. Its first fence then closes that block.
  if (reading.faults > 0 && first && !first.info && !isIntroduced(lines, first.line)) {
    const other = pair(fences.slice(1), lines.length, isInSample);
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
    if (!marks) return;
    const looksOpening = isIntroduced(lines, line) && Boolean(lines[line + 1]?.trim());
    fences.push({ line, marks, info: info.trim(), prefix: text.slice(0, text.indexOf(marks)), looksOpening });
  });
  return fences;
}

function isIntroduced(lines: readonly string[], line: number): boolean {
  return (lines[line - 1] || lines[line - 2] || '').trimEnd().endsWith(':');
}

type Nesting = (fence: Fence, open: Fence) => boolean;

const isSample = ({ info }: Fence) => info === 'md' || info === 'markdown';
const isInSample: Nesting = (fence, open) => fence.info !== '' && isSample(open);
const mayOpen: Nesting = (fence, open) => fence.info !== '' || (fence.looksOpening && isSample(open));

/** A fence behind a `+` or `-`, or indented in a diff, is one of the block's lines. */
function isContent({ prefix, marks }: Fence, open: Fence): boolean {
  if (!marks.startsWith(open.marks) || /[^\s>]/.test(prefix)) return true;
  return prefix.length > open.prefix.length + (open.info === 'diff' || open.info === 'patch' ? 0 : 3);
}

function pair(
  fences: readonly Fence[],
  lineCount: number,
  nests: Nesting,
): { blocks: [number, number][]; faults: number } {
  const blocks: [number, number][] = [];
  let faults = 0;
  let open: Fence | undefined;
  let depth = 0;
  for (const fence of fences) {
    if (!open) open = fence;
    else if (isContent(fence, open)) continue;
    else if (nests(fence, open)) depth++;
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
