// Reads the variables that a shell file sets, without running any of it.
import type { Env } from '../../system/paths.ts';

const WORD = String.raw`(?:'[^']*'|"(?:\\[^]|[^"\\])*"|\\[^]|[^\s'"\\;])`;
const TOKEN = String.raw`#[^\n]*|[;\n]|${WORD}+`;
const QUOTING = /'([^']*)'|"((?:\\[\s\S]|[^"\\])*)"|\\([\s\S])|([^'"\\]+)/g;
const EXPANSION = /\\([$`"\\\n])|\$(\w+)|\$\{(\w+)(?::[-=]([^}$`]*))?\}|`|\$[({]/g;
const ASSIGNMENT = /^([A-Za-z_]\w*)=([\s\S]*)$/;
const OPENS_BLOCK = /^(if|case|for|while|until|\{|\w+\(\)\{)$/;
const CLOSES_BLOCK = /^(fi|esac|done|\})$/;

/** `env` as the file would leave it. What takes a shell to decide, a condition or a command's output, is skipped. */
export function applyAssignments(text: string, env: Env): Env {
  const variables = { ...env };
  let depth = 0;
  for (const words of statementsOf(text)) {
    const [first = '', ...rest] = words;
    const inner = /^(then|else|do)$/.test(first) ? (rest[0] ?? '') : first;
    if (OPENS_BLOCK.test(inner) || rest.includes('{')) depth++;
    else if (CLOSES_BLOCK.test(first)) depth = Math.max(0, depth - 1);
    else if (depth === 0) perform(first, rest, variables);
  }
  return variables;
}

function statementsOf(text: string): string[][] {
  const statements: string[][] = [[]];
  for (const [token] of text.replace(/\r\n?/g, '\n').matchAll(new RegExp(TOKEN, 'g'))) {
    if (token === ';' || token === '\n') statements.push([]);
    else if (!token.startsWith('#') && token !== '\\\n') statements.at(-1)?.push(token);
  }
  return statements;
}

function perform(first: string, rest: string[], variables: Env): void {
  if (first === 'unset') {
    for (const name of rest) delete variables[name];
    return;
  }
  if (first === ':') {
    const [, name, word = ''] = /^"?\$\{(\w+):=([^}]*)\}"?$/.exec(rest[0] ?? '') ?? [];
    if (name) variables[name] ||= evaluate(word, variables);
    return;
  }
  const isDeclaration = /^(export|readonly|declare|typeset)$/.test(first);
  const assignments = (isDeclaration ? rest : [first, ...rest]).map((word) => ASSIGNMENT.exec(word));
  // In front of a command, an assignment holds for that command alone.
  if (!isDeclaration && assignments.includes(null)) return;
  // A declaration is a command, so all its words are expanded before it assigns any.
  const scope = isDeclaration ? { ...variables } : variables;
  for (const assignment of assignments) {
    const [, name, word = ''] = assignment ?? [];
    const value = evaluate(word, scope);
    if (name && value !== undefined) variables[name] = value;
  }
}

function evaluate(word: string, variables: Env): string | undefined {
  let needsShell = false;
  const expand = (text: string) =>
    text.replace(EXPANSION, (_, escaped?: string, bare?: string, braced?: string, fallback?: string) => {
      if (escaped) return escaped === '\n' ? '' : escaped;
      const name = bare ?? braced;
      if (name) return variables[name] || (fallback ?? '');
      needsShell = true;
      return '';
    });
  const value = word
    .replace(/^~(?=\/|$)/, () => '$HOME')
    .replace(QUOTING, (_, single?: string, double?: string, escaped?: string, plain?: string) => {
      if (escaped) return escaped === '\n' ? '' : escaped;
      return single ?? expand(double ?? plain ?? '');
    });
  return needsShell ? undefined : value;
}
