// What may come next on a command line, by commander's own definitions.
import type { Argument, Command, Option } from 'commander';
import { SESSION_HELP } from '../session-help.ts';
import type { Completion } from './shells.ts';

export type Expected = Completion[] | 'session' | 'session-id' | 'link' | 'file';

/** `words` ends with the one that is being typed. */
export function expectedAfter(program: Command, words: string[]): Expected {
  const help = program.createHelp();
  let command = program;
  let operands = 0;
  let awaited: Option | undefined;
  let takesOptions = true;
  for (const word of words.slice(0, -1)) {
    const subcommand = operands === 0 && command.commands.find((each) => each.name() === word);
    if (awaited) awaited = undefined;
    else if (takesOptions && word === '--') takesOptions = false;
    else if (takesOptions && word.startsWith('-'))
      awaited = command.options.find(({ long, short, required }) => required && (word === long || word === short));
    else if (subcommand) command = subcommand;
    else if (word !== 'help' || command.commands.length === 0) operands++;
  }
  if (awaited) return valuesOf(awaited, awaited.flags);
  if (takesOptions && words.at(-1)?.startsWith('-'))
    return help.visibleOptions(command).flatMap(({ long, description }) => (long ? { value: long, description } : []));
  if (command.commands.length > 0)
    return operands > 0
      ? []
      : help.visibleCommands(command).map((each) => ({ value: each.name(), description: each.description() }));
  // An argument that takes any word may name the usual ones in its usage, as in `[claude|codex]`.
  const usual = operands === 0 && /^\[(\w+(?:\|\w+)+)\]/.exec(command.usage())?.[1];
  if (usual) return usual.split('|').map((value) => ({ value }));
  const argument = command.registeredArguments[operands];
  return argument ? valuesOf(argument, `<${argument.name()}>`) : [];
}

function valuesOf({ argChoices, description }: Argument | Option, syntax: string): Expected {
  if (argChoices) return argChoices.map((value) => ({ value }));
  if (description.includes(SESSION_HELP)) return 'session';
  if (syntax === '--session <id>') return 'session-id';
  if (syntax === '<link>') return 'link';
  return /<(file|path|folder|dir)>/.test(syntax) ? 'file' : [];
}
