// Reads the variables that a shell file sets, without running any of it.
import type { Assignment, Command, SyntaxNode, Word, WordPart } from 'unbash';
import type { Env } from '../../system/paths.ts';
import { loadParser, readableLength } from '../../system/shell-parser.cjs';

export interface Assignments {
  variables: Env;
  /** The assignments that only a shell could follow: those in a condition or function, or of a command's output. */
  skipped: { name: string; line: number }[];
  /** The first line that was not read, if the text is past a limit. */
  unreadFrom?: number;
}

/** `isCut` says that the text is only the start of its file. */
export function applyAssignments(saved: string, env: Env, isCut = false): Assignments {
  const { parse, forEachChild } = loadParser();
  const text = saved.replace(/\r\n?/g, '\n');
  const end = readableLength(text);
  const isWhole = !isCut && end === text.length;
  // Text past a limit is dropped from the start of its line, so that no value is cut short.
  const source = isWhole ? text : text.slice(0, text.lastIndexOf('\n', end) + 1);
  const variables = { ...env };
  const skipped: Assignments['skipped'] = [];
  let [line, counted] = [1, 0];

  function visit(node: SyntaxNode, isCertain: boolean): void {
    if (node.type === 'Command') perform(node, isCertain);
    else forEachChild(node, (child) => visit(child, false));
  }

  function perform(node: Command, isCertain: boolean): void {
    for (; counted < node.pos; counted++) if (source[counted] === '\n') line++;
    // `export` and its kin are commands, so the shell expands all their words before it assigns any.
    const scope = node.name && node.args.length > 1 ? { ...variables } : variables;
    for (const [name, value] of assignmentsOf(node, scope)) {
      if (!isCertain || value === undefined) skipped.push({ name, line });
      else if (value === null) delete variables[name];
      else variables[name] = value;
    }
  }

  for (const { command, background } of parse(source).commands) visit(command, !background);
  return { variables, skipped, unreadFrom: isWhole ? undefined : source.split('\n').length };
}

/** Lazy, so that each value sees the assignments before it. A null value unsets, and an undefined one takes a shell. */
function* assignmentsOf({ name, prefix, args }: Command, scope: Env): Generator<[string, string | null | undefined]> {
  if (name?.value === 'unset') {
    for (const { text } of args) if (!text.startsWith('-')) yield [text, null];
  } else if (name?.value === ':') {
    for (const part of args.flatMap((word) => (word.type === 'Word' ? partsOf(word) : []))) {
      const isDefault =
        part.type === 'ParameterExpansion' && part.operation?.type === 'Default' && part.operation.operator === ':=';
      if (isDefault) yield [part.parameter, expandPart(part, scope)];
    }
  } else if (!name || /^(export|readonly|declare|typeset)$/.test(name.value)) {
    // An assignment in front of a command holds for that command alone.
    for (const word of name ? args : prefix)
      if (word.type === 'Assignment') yield [word.name, assignedValue(word, scope)];
  }
}

const assignedValue = ({ value, append, index }: Assignment, scope: Env) =>
  value.type === 'Word' && !append && !index ? expandWord(value, scope) : undefined;

const partsOf = ({ parts = [] }: Word) =>
  parts.flatMap((part): readonly WordPart[] => (part.type === 'DoubleQuoted' ? part.parts : [part]));

function expandWord(word: Word, scope: Env): string | undefined {
  const values = word.parts ? partsOf(word).map((part) => expandPart(part, scope)) : [word.value];
  if (values.includes(undefined)) return undefined;
  return /^~(\/|$)/.test(word.text) ? (scope.HOME ?? '') + values.join('').slice(1) : values.join('');
}

function expandPart(part: WordPart, scope: Env): string | undefined {
  if ('value' in part) return part.value;
  if (part.type === 'BraceExpansion') return part.text; // The shell does not expand braces in an assignment.
  if (part.type === 'SimpleExpansion') return scope[part.text.slice(1)] ?? '';
  if (part.type !== 'ParameterExpansion' || part.prefix || part.index) return undefined;
  const { parameter, operation } = part;
  if (!operation) return scope[parameter] ?? '';
  const isDefault = operation.type === 'Default' && [':-', ':='].includes(operation.operator);
  return isDefault ? scope[parameter] || expandWord(operation.operand, scope) : undefined;
}
