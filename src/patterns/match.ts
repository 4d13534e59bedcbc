import { posix } from 'node:path';
import { matchesGlob } from './glob.ts';
import { type Command, listCommands } from './shell/commands.ts';
import { subcommandStarts } from './shell/subcommands.ts';
import { flatten, needleOf } from './spec.ts';
import type { Pattern, PatternCall, PatternTool } from './types.ts';
import { fitsPieces, type Pieces, readingsOf } from './wildcard.ts';

/** In characters. */
export const MAX_SUBJECT_LENGTH = 200_000;

/** Every rule that matches: infix rules, then the rest in file order. A call too long to read matches all its tool's rules. */
export function matchPatterns(patterns: Pattern[], { tool, subject }: PatternCall): Pattern[] {
  const own = rulesFor(tool, patterns);
  const [infix, others] = [own.filter(({ form }) => form === 'infix'), own.filter(({ form }) => form !== 'infix')];
  if (subject.length > MAX_SUBJECT_LENGTH) return [...infix, ...others];
  if (tool === 'Mcp') return own.filter(({ spec }) => matchesGlob(spec, subject));
  if (tool !== 'Bash') {
    const paths = [...new Set([subject, posix.normalize(subject)])];
    return own.filter(({ spec }) => globsOf(spec).some((glob) => paths.some((path) => matchesGlob(glob, path))));
  }
  const flat = flatten(subject);
  // Most commands lack some word of every rule, and need no parsing. `$'…'` can spell a word without its letters.
  const canSpell = /\$['"]/.test(subject);
  const possible = others.filter((pattern) => canSpell || hasWordsOf(pattern, flat));
  return [...infix.filter((pattern) => isWithin(pattern, flat)), ...matchCommands(possible, subject)];
}

/** `Edit` rules cover every tool that writes, as in Claude Code. A tool's own rule for the same path stands in for one. */
function rulesFor(tool: PatternTool, patterns: Pattern[]): Pattern[] {
  const own = patterns.filter((pattern) => pattern.tool === tool);
  if (!['Write', 'MultiEdit', 'NotebookEdit'].includes(tool)) return own;
  const specs = new Set(own.map(({ spec }) => spec));
  return patterns.filter((pattern) => pattern.tool === tool || (pattern.tool === 'Edit' && !specs.has(pattern.spec)));
}

function globsOf(spec: string): string[] {
  // A name with no wildcard may be a folder's. Brackets may be a set of characters, or part of a name such as `[id]`.
  const globs = /[*?]/.test(posix.basename(spec)) ? [spec] : [spec, `${spec}/**`];
  const spellings = globs.flatMap((glob) => [glob, glob.replaceAll('[', '[[]')]);
  // macOS takes an accented letter, and the letter followed by its accent, for the same name.
  return [...new Set(spellings.flatMap((glob) => [glob, glob.normalize('NFC'), glob.normalize('NFD')]))];
}

/** The blanks round the text let a rule such as `* --help *` match at either end of it. */
function isWithin(pattern: Pattern, flat: string): boolean {
  const needle = needleOf(pattern);
  // `* --help:*` ends as a prefix does.
  const needles =
    pattern.spec.endsWith(':*') && /^ .*\w:$/.test(needle) ? [needle, `${needle.slice(0, -1)} `] : [needle];
  return needles.some((each) => fitsPieces(['', ...each.split('*'), ''], ` ${flat} `, [0]));
}

function hasWordsOf(pattern: Pattern, flat: string): boolean {
  return flatten(needleOf(pattern))
    .split(/[ *:.]/)
    .every((word) => flat.includes(word));
}

/** Code that cannot be parsed rules none of them out. */
function matchCommands(patterns: Pattern[], code: string): Pattern[] {
  const commands = patterns.length > 0 ? listCommands(code) : [];
  if (!commands) return patterns;
  return patterns.filter((pattern) =>
    readingsOf(pattern).some((pieces) => commands.some((command) => fitsCommand(pieces, command))),
  );
}

function fitsCommand(pieces: Pieces, command: Command): boolean {
  if (fitsPieces(pieces, command.line, command.starts)) return true;
  const [first = '', ...rest] = pieces;
  const blank = first.indexOf(' ');
  if (blank < 0) return false;
  return fitsPieces([first.slice(blank + 1), ...rest], command.line, subcommandStarts(command, first.slice(0, blank)));
}
