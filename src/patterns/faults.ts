// Rules that are well formed, but would not match what their writers meant.
import { needleOf } from './spec.ts';
import type { Pattern } from './types.ts';

type Fault = [RegExp, string];

const OF_ANY: Fault[] = [
  [/^(\*\*\/)?\^|^[^'"]*\w\\s[+*]/, 'a rule is not a regular expression; * stands for any text'],
  [/:\*\s*,|:\*\|\w|\*,\s/, 'it lists several things; give each a rule of its own'],
  [/^(\*\*\/|\*)?[“‘]|(^|[\s*])[–—]\w/, 'it holds a typographic quote or dash; type a plain one'],
  [
    /^(\*\*\/)?(command|description|timeout|run_in_background|dangerouslyDisableSandbox|file_path):(?!\*$)/,
    'a rule names a command or a path, and no parameter of the tool',
  ],
];

const OF_COMMANDS: Fault[] = [[/^[\w -]*\w:$/, 'for a command with any arguments, end it with :*']];

const OF_PATHS: Fault[] = [
  [/(^|\/)\.\.(\/|$)/, 'the folder that .. stands for is not known; write the whole path'],
  [/^\*\*\/(~[^/$]*\/|\$[A-Z{]|%\w+%)|\/\$\{?[A-Z_]+\}?\//, 'only ~/ and $HOME/ are expanded; write the whole path'],
  [/\\\w/, 'folders are separated by /'],
  [/\{[^{},]*,[^{}]*\}/, '{a,b} is not expanded; give each a rule of its own'],
  [/:\*$/, ':* is for commands; for all that is in a folder, end it with /**'],
  [/^\*\*\/!/, 'a rule cannot make an exception with !'],
];

const OF_MCP_TOOLS: Fault[] = [
  [/[^\w*?-]/, "a tool's name has only letters, digits, - and _, with __ after the server's"],
  [/__$/, 'it names no tool; for a whole server, end it with __*'],
];

export function whyNoCallFits(pattern: Pattern): string | undefined {
  const { tool, spec } = pattern;
  const faults = [...OF_ANY, ...(tool === 'Bash' ? OF_COMMANDS : tool === 'Mcp' ? OF_MCP_TOOLS : OF_PATHS)];
  const cause = faults.find(([sign]) => sign.test(spec))?.[1];
  if (cause || tool !== 'Mcp' || /__|[*?]/.test(spec)) return cause;
  return `it names no tool; for a whole server, write Mcp(${needleOf(pattern)}__*)`;
}
