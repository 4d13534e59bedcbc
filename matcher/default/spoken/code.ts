// Names a code block, which is never read out: a command by its first words, and a diff by its file.
import { toSafe } from '../../written.ts';

const SHELL_BLOCK =
  /^\s*(?:`{3,}|~{3,})(?:(sh|bash|zsh|shell|console|powershell)[ \t\r]*\n\s*(?:\$ )?([^\n]{0,400})\n)?/;
const MAX_WORDS = 4;
const SEARCHED_CHARS = 20_000;

/**
 * What a sentence such as "Please run:" leads into, if that is a code block: the first plain words of a shell command,
 * or '' for any other code. Undefined if no code block follows the sentence.
 */
export function commandAfter(message: string, sentence: string): string | undefined {
  const end = message.slice(-SEARCHED_CHARS);
  const at = end.lastIndexOf(sentence);
  const found = at === -1 ? null : SHELL_BLOCK.exec(end.slice(at + sentence.length));
  return found ? startOf(found[2]?.trim() ?? '') : undefined;
}

/** The first plain words of the message's last code block, if that is a shell command, or else ''. */
export function lastCommand(message: string): string {
  const end = message.slice(-SEARCHED_CHARS);
  const opening = Array.from(end.matchAll(/^ {0,8}(?:```|~~~)/gm)).at(-2);
  return opening ? startOf(SHELL_BLOCK.exec(end.slice(opening.index))?.[2]?.trim() ?? '') : '';
}

/** The file that the message's diff changes, or '' if it names none or several. */
export function patchedFile(message: string): string {
  const headers = message.slice(-SEARCHED_CHARS).matchAll(/^\+\+\+ (?:b\/)?(?!\/dev\/null)(\S{1,200})(?!\S)/gm);
  const [file = '', ...others] = new Set(Array.from(headers, (header) => header[1]));
  return others.length === 0 ? toSafe(file) : '';
}

function startOf(line: string): string {
  if (/^[#`~]/.test(line) || toSafe(line) !== line) return '';
  const words = line.split(/ +/);
  const odd = words.findIndex((word) => !/^[a-z./][a-z./:_-]*(?:\de?)?[a-z.]*$/.test(word));
  const plain = words.slice(0, Math.min(odd === -1 ? words.length : odd, MAX_WORDS));
  return plain.length > 0 && plain.length < words.length ? `${plain.join(' ')}…` : plain.join(' ');
}
