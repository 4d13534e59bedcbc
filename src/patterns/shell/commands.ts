// Finds the commands in a piece of shell code.
import type { SyntaxNode } from 'unbash';
import { loadParser, readableLength } from '../../system/shell-parser.cjs';
import { collapseBlanks } from '../spec.ts';
import { programName, unwrap } from './wrappers.ts';

/** Nested code is read once for each level above it, so this bounds the work at a multiple of the length. */
const MAX_DEPTH = 8;
/** Bash runs the substitutions in a name such as `a[ $(b) ]`, where the parser sees only text. */
const SUBSCRIPTED_NAME = /^\w+\[/;
/** In arithmetic, Bash runs a substitution even within single quotes, where the parser sees none. */
const QUOTED_SUBSTITUTION = /'[^']*(?:\$\(|`)/;

/** Text in which a command runs from each of `starts` to the end, so that a row of wrappers costs only its length. */
export interface Command {
  line: string;
  starts: number[];
  /** What `line` was joined from, where it is bare words. */
  words?: string[];
}

const asWritten = (text: string): Command => ({ line: collapseBlanks(text), starts: [0] });

interface Place {
  /** What the positions of nodes count in. */
  source: string;
  depth: number;
  /** In an argument that is not run, such as a commit message. */
  inText?: boolean;
}

/**
 * Every command that the code may run, in each spelling that a rule may have for it: as written, and as bare words
 * without assignments, redirections, wrappers or folder. Undefined for code that is malformed or past a limit.
 */
export function listCommands(code: string): Command[] | undefined {
  const { parse, forEachChild } = loadParser();
  const commands: Command[] = [];
  /** Here-documents and here-strings that no shell has been seen to read. */
  const inputs: string[] = [];
  let shells = 0;
  let isRead = true;
  let allowance = code.length * MAX_DEPTH;

  function readScript(source: string, depth: number): void {
    allowance -= source.length;
    if (allowance < 0 || readableLength(source) < source.length) isRead = false;
    commands.push(asWritten(source));
    const outerInputs = inputs.length;
    if (isRead) visit(parse(source), { source, depth });
    inputs.length = outerInputs;
  }

  /** True if the words hand code to a shell. */
  function readWords(words: string[], depth: number): boolean {
    const found = unwrap(words);
    const tidy = words.map(collapseBlanks);
    const firstWords = new Set(found.starts);
    const starts: number[] = [];
    let offset = 0;
    for (const [index, word] of tidy.entries()) {
      if (firstWords.has(index)) starts.push(offset, offset + word.length - programName(word).length);
      offset += word.length + 1;
    }
    commands.push({ line: tidy.join(' '), starts, words: tidy });
    if (found.runsInput) shells++;
    for (const script of found.scripts) readScript(script, depth);
    return found.scripts.length > 0;
  }

  /** Input is code where the same command or pipeline has a shell in it. */
  function visit(node: SyntaxNode, place: Place): void {
    const [inputsBefore, shellsBefore] = [inputs.length, shells];
    if (isRead) readNode(node, place);
    if (shells === shellsBefore || !['Command', 'Pipeline', 'Redirected'].includes(node.type)) return;
    for (const input of inputs.splice(inputsBefore)) readScript(input, place.depth);
  }

  function readNode(node: SyntaxNode, outer: Place): void {
    let place = outer;
    switch (node.type) {
      case 'Script':
        place = { ...outer, source: node.source ?? outer.source, depth: outer.depth + 1 };
        if (node.errors?.length || place.depth > MAX_DEPTH) isRead = false;
        break;
      case 'CommandExpansion':
      case 'ProcessSubstitution':
      case 'ArithmeticCommandExpansion':
        if (!node.script) isRead = false;
        break;
      case 'ArithmeticExpansion':
      case 'ArithmeticCommand':
        if (QUOTED_SUBSTITUTION.test(place.source.slice(node.pos, node.end))) isRead = false;
        break;
      case 'AndOr':
      case 'Pipeline':
        commands.push(asWritten(place.source.slice(node.pos, node.end)));
        break;
      case 'Command': {
        commands.push(asWritten(place.source.slice(node.pos, node.end)));
        const words = node.name ? [node.name, ...node.args] : [];
        const values = words.map((word) => (word.type === 'Word' ? word.value : word.text));
        if (SUBSCRIPTED_NAME.test(values[0] ?? '')) isRead = false;
        const runsCode = readWords(values, place.depth);
        const isText = !runsCode && (outer.inText ?? true);
        forEachChild(node, (child) => visit(child, child.type === 'HereDoc' ? outer : { ...outer, inText: isText }));
        return;
      }
      case 'HereString':
        inputs.push(node.target?.value ?? '');
        break;
      case 'HereDoc':
        inputs.push(node.body.text);
        // It may be a script that is run later. Quotes are not followed, since it may as well be prose.
        if (!place.inText) for (const line of node.body.text.split('\n')) commands.push(asWritten(line));
    }
    forEachChild(node, (child) => visit(child, place));
  }

  try {
    readScript(code, 0);
  } catch {
    return undefined; // The stack ran out.
  }
  return isRead ? commands : undefined;
}
