// What Claude Code's screen says of its prompt box. A screen that is not recognised has no box.

export type PromptBox = { state: 'absent' | 'shell' | 'working' | 'empty' } | { state: 'filled'; text: string };

// biome-ignore lint/suspicious/noControlCharactersInRegex: the styles and links that tmux prints
const ESCAPES = /\x1b\[([\d;:]*)m|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)/g;
/** The upper one may carry the session's name. */
const RULE = /^─{3,}.*─\s*$/;

/** `screen` is as `tmux capture-pane -e` prints it. */
export function readPromptBox(screen: string): PromptBox {
  const rows = screen.replace(ESCAPES, '').split('\n');
  const bottom = rows.findLastIndex((row) => RULE.test(row));
  const top = rows.findLastIndex((row, index) => index < bottom && RULE.test(row));
  const mark = top < 0 ? undefined : rows[top + 1]?.[0];
  if (mark === '!') return { state: 'shell' };
  // Below the box, the mark shows that a list has the keys. With `main` unlit, the box writes to a subagent.
  if (mark !== '❯' || rows.slice(bottom).some((row) => /^(❯ |\s*❯ \d+\. |\s*◯ main\b)/.test(row)))
    return { state: 'absent' };
  const inside = (all: string[]) =>
    all
      .slice(top + 1, bottom)
      .join('\n')
      .replace('❯', '')
      .trim();
  const isEmpty = bottom === top + 2 && inside(withoutHints(screen).split('\n')) === '';
  if (!isEmpty) return { state: 'filled', text: inside(rows) };
  return { state: rows.slice(bottom).some((row) => row.includes('esc to interrupt')) ? 'working' : 'empty' };
}

/** Whether the box holds this paste and nothing else. The client wraps text, and folds a long paste into a label. */
export function holdsOnly(box: PromptBox, pasted: string): boolean {
  if (box.state !== 'filled') return false;
  const shown = visible(box.text);
  const mayHaveScrolled = box.text.includes('\n') && visible(pasted).endsWith(shown);
  return (
    shown === visible(pasted) || (shown !== '' && mayHaveScrolled) || /^\[Pastedtext#\d+(\+\d+lines?)?\]$/.test(shown)
  );
}

/** The client removes invisible characters at the first Enter, and sends at the second. */
export function asksForReview(screen: string): boolean {
  return /Removed \d+ invisible character/.test(screen.replace(ESCAPES, ''));
}

/**
 * What to paste so that the client takes `text` for words. The last space ends an `@file` completion and disarms a
 * backslash.
 */
export function asWords(text: string, isFile: (path: string) => boolean): string {
  const lines = text.trimEnd().split('\n');
  const words = lines
    .map((line) => (isAttached(line.trim(), isFile) ? line.replace(line.trim(), '`$&`') : line))
    .join('\n');
  return `${isCommand(words.replace(/\p{Default_Ignorable_Code_Point}/gu, ''), isFile) ? 'Reply: ' : ''}${words} `;
}

/** A word that names no command is a path to the client, if it exists. `/init`, `/run` and `/dev` may well be both. */
const SYSTEM_FOLDER = /^\/(tmp|usr|etc|var|opt|home|mnt|srv|s?bin|lib|proc|Users|Volumes|Library|Applications)(?=\s|$)/;

/** Which commands a session has is unknown, so any word that could name one counts. A longer path names none. */
function isCommand(text: string, isFile: (path: string) => boolean): boolean {
  const folder = SYSTEM_FOLDER.exec(text.trim())?.[0];
  if (folder && isFile(folder)) return false;
  const slashed = /^\/([\p{L}\p{N}_:.-]*)(?<!\.)(\s|$)/u;
  return text.startsWith('!') || slashed.test(text.trim()) || /^(exit|quit|:w?q!?)$/.test(text.trim());
}

/** The client takes out of the text a line that holds only the absolute paths of images, and attaches those. */
function isAttached(line: string, isFile: (path: string) => boolean): boolean {
  const paths = line.split(/ (?=["']?\/)/).map((part) =>
    part
      .trim()
      .replace(/^(["'])(.*)\1$/, '$2')
      .replace(/\\(.)/g, '$1'),
  );
  return paths.every((path) => /^\/.*\.(png|jpe?g|gif|webp)$/i.test(path)) && paths.some(isFile);
}

function visible(text: string): string {
  return text.normalize().replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, '');
}

/** Drops dim text, and the first letter of a hint where the cursor is drawn over it. */
function withoutHints(screen: string): string {
  const style = { dim: false, inverse: false };
  const runs: { text: string; dim: boolean; inverse: boolean }[] = [];
  for (const [index, part] of screen.split(ESCAPES).entries()) {
    if (index % 2 === 0) {
      if (part) runs.push({ text: part, ...style });
      continue;
    }
    // A colour's own numbers are not attributes.
    for (const code of part?.replace(/\b[345]8;(5;\d+|2;\d+;\d+;\d+)/g, 'colour').split(';') ?? []) {
      if (['', '0', '2', '22'].includes(code)) style.dim = code === '2';
      if (['', '0', '7', '27'].includes(code)) style.inverse = code === '7';
    }
  }
  const isHint = (index: number) => {
    const [run, next] = [runs[index], runs[index + 1]];
    return run?.dim || (run?.inverse && run.text.length === 1 && next?.dim && !next.text.startsWith('\n'));
  };
  return runs.map(({ text }, index) => (isHint(index) ? text.replace(/[^\n]/g, '') : text)).join('');
}
