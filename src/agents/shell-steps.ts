// A shell command's steps, read well enough to name it. Patterns use the real parser, which is too slow to load for this.

export interface ShellStep {
  /** Without their quotes, and without redirections. An expansion stands in its word as `$`. */
  words: string[];
  /** The step whose output it reads. */
  pipedFrom?: ShellStep;
  /** The steps of its substitutions. */
  inner: ShellStep[];
  /** Its here-document or here-string. */
  input?: string;
  /** The file to which its output is redirected. */
  output?: string;
}

interface Cursor {
  text: string;
  at: number;
  /** The here-documents that begin on the next line. */
  documents: { step: ShellStep; end: string }[];
}

const MAX_DEPTH = 16;
const BLANK = /(?:[^\S\n]|\\\n)+|#.*/y;
const SEPARATOR = /&&|\|\||\|&?|[;&\n()]/y;
const REDIRECTION = /(?:\d{0,3}(?:<<<|<<-?|[<>]&|>[>|]?|<>?)|&>>?)(?!\()[^\S\n]*/y;
const SUBSTITUTION = /[$<>]\(|(?<==)\(/y;
const EXPANSION = /\$\{[^}]*\}?/y;
const SINGLE_QUOTED = /'[^']*'?|\$'(?:[^'\\]|\\[\s\S])*'?/y;
const BACKQUOTED = /`[^`]*`?/y;
const ESCAPED = /\\[\s\S]?/y;
const LINE = /[^\n]*\n?/y;
const PLAIN = /[^\s'"`\\$;&|()<>]+|\$/y;
const PLAIN_IN_QUOTES = /[^"`\\$]+|\$/y;

export function stepsOf(command: string, depth = 0): ShellStep[] {
  return readSteps({ text: command, at: 0, documents: [] }, depth);
}

function take(cursor: Cursor, pattern: RegExp): string | undefined {
  pattern.lastIndex = cursor.at;
  const found = pattern.exec(cursor.text)?.[0];
  cursor.at += found?.length ?? 0;
  return found;
}

/** Reads to the end of the text, or of the substitution that the cursor is in. */
function readSteps(cursor: Cursor, depth: number): ShellStep[] {
  if (depth > MAX_DEPTH) cursor.at = cursor.text.length;
  let step: ShellStep = { words: [], inner: [] };
  const steps = [step];
  let subshells = 0;
  while (cursor.at < cursor.text.length) {
    if (take(cursor, BLANK) || readRedirection(cursor, step, depth)) continue;
    const separator = take(cursor, SEPARATOR);
    if (!separator) {
      step.words.push(readWord(cursor, step, depth));
      continue;
    }
    if (separator === '(') subshells++;
    if (separator === ')' && subshells-- === 0 && depth > 0) break;
    if (separator === '\n') readDocuments(cursor);
    if (step.words.length === 0) continue;
    step = { words: [], inner: [], pipedFrom: separator === '|' || separator === '|&' ? step : undefined };
    steps.push(step);
  }
  return steps.filter(({ words }) => words.length > 0);
}

function readRedirection(cursor: Cursor, step: ShellStep, depth: number): boolean {
  const operator = take(cursor, REDIRECTION);
  if (!operator) return false;
  const target = readWord(cursor, step, depth);
  if (operator.includes('<<<')) step.input = target;
  else if (operator.includes('<<')) cursor.documents.push({ step, end: target });
  else if (/^[1&]?>(?!&)/.test(operator)) step.output = target;
  return true;
}

function readDocuments(cursor: Cursor): void {
  for (const { step, end } of cursor.documents.splice(0)) {
    step.input = '';
    for (let line = take(cursor, LINE); line && line.trim() !== end; line = take(cursor, LINE)) step.input += line;
  }
}

function readWord(cursor: Cursor, step: ShellStep, depth: number): string {
  let word = '';
  let isQuoted = false;
  for (;;) {
    if (cursor.text[cursor.at] === '"') {
      isQuoted = !isQuoted;
      cursor.at++;
      continue;
    }
    const piece =
      readExpansion(cursor, step, depth, isQuoted) ??
      take(cursor, ESCAPED)?.slice(1).replace('\n', '') ??
      (isQuoted ? undefined : take(cursor, SINGLE_QUOTED)?.replace(/^\$?'|'$/g, '')) ??
      take(cursor, isQuoted ? PLAIN_IN_QUOTES : PLAIN);
    if (piece === undefined) return word;
    word += piece;
  }
}

function readExpansion(cursor: Cursor, step: ShellStep, depth: number, isQuoted: boolean): string | undefined {
  const mayOpen = !isQuoted || cursor.text[cursor.at] === '$';
  if (mayOpen && take(cursor, SUBSTITUTION)) {
    step.inner.push(...readSteps(cursor, depth + 1));
    return '$';
  }
  const backquoted = take(cursor, BACKQUOTED);
  if (backquoted) step.inner.push(...stepsOf(backquoted.replaceAll('`', ''), depth + 1));
  return backquoted || take(cursor, EXPANSION) ? '$' : undefined;
}
