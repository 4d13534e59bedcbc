// Our block in the text of a tmux configuration.

export const BLOCK_START = '### BEGIN voice-nudge';
const BLOCK_END = '### END voice-nudge';

/** A border row that is always there keeps a banner from resizing the pane. One of the person's own is left alone. */
export const TMUX_LINES = [
  'set -g focus-events on',
  `if -F '#{==:#{pane-border-status},off}' 'set -g pane-border-status top ; set -g pane-border-format ""'`,
];

const BLOCK = [`${BLOCK_START} (nudge setup --remove takes this out)`, ...TMUX_LINES, BLOCK_END, ''].join('\n');
const START = new RegExp(String.raw`^[ \t\uFEFF]*${BLOCK_START}\b`, 'm');
const WHOLE = new RegExp(
  String.raw`(\r?\n|^\uFEFF?)[ \t]*${BLOCK_START}\b(?:(?!${BLOCK_START})[^])*?\n[ \t]*${BLOCK_END}[ \t]*(\r?\n|$)`,
);

/** Undefined stands for no file. A block that is there stays as the person has left it. */
export function withBlock(text: string | undefined): string {
  if (text === undefined) return BLOCK;
  // The line break in front belongs to the block, so that a last line without one comes back without one.
  return withoutBlock(text) === text ? `${text}\n${BLOCK}` : text;
}

/** The lines that the person has put between the block's first and last. */
function ownLinesIn(block: string): string {
  const inner = block.split(/(?<=\n)/).slice(1, -1);
  return inner.filter((line) => line.trim() !== '' && !TMUX_LINES.includes(line.trim())).join('');
}

/** Undefined when the file was made for the block. Throws when a block has lost its last line. */
export function withoutBlock(text: string): string | undefined {
  const match = WHOLE.exec(text);
  if (!match) {
    if (!START.test(text)) return text;
    throw new Error(`"${BLOCK_START}" has no "${BLOCK_END}" after it`);
  }
  const [whole, lead = ''] = match;
  const before = text.slice(0, match.index);
  const after = ownLinesIn(whole.slice(lead.length)) + text.slice(match.index + whole.length);
  if (!lead.endsWith('\n')) return after === '' ? undefined : withoutBlock(lead + after);
  const wouldJoinLines = after !== '' && /[^\n]$/.test(before);
  return withoutBlock(before + (wouldJoinLines ? lead : '') + after);
}
