// The keyboard, as the card sees it.
import type { Key as Keypress } from 'node:readline';

const NAMED = [
  ...['up', 'down', 'left', 'right', 'home', 'end', 'pageup', 'pagedown'],
  ...['backspace', 'delete', 'return', 'tab', 'escape'],
] as const;

export type KeyName = (typeof NAMED)[number] | 'erase-word' | 'erase-line' | 'other';

/** A pasted text is only ever text: it chooses nothing and sends nothing. */
export type Keystroke = { name: KeyName } | { name: 'text'; text: string; isPasted?: boolean };

const WITH_CONTROL: Record<string, KeyName> = {
  a: 'home',
  c: 'escape',
  e: 'end',
  n: 'down',
  p: 'up',
  u: 'erase-line',
  w: 'erase-word',
};

/** Turns Node's keypresses into keys. It gathers a bracketed paste into one. */
export function createKeyReader(onKey: (key: Keystroke) => void) {
  let pasted: string | undefined;
  return ({ name = '', sequence = '', ctrl, meta }: Keypress): void => {
    if (name === 'paste-start') pasted = '';
    else if (pasted === undefined) onKey(keyOf({ name, sequence, ctrl, meta }));
    else if (name !== 'paste-end') pasted += sequence;
    else {
      const text = pasted.replace(/\r\n?/g, '\n').replace(/(?![\n\t])\p{Cc}/gu, '');
      pasted = undefined;
      onKey({ name: 'text', text, isPasted: true });
    }
  };
}

function keyOf({ name = '', sequence = '', ctrl, meta }: Keypress): Keystroke {
  if (name === 'enter' || (name === 'return' && meta)) return { name: 'text', text: '\n' };
  if (ctrl) return { name: WITH_CONTROL[name] ?? 'other' };
  if (/^\P{Cc}+$/u.test(sequence)) return { name: 'text', text: sequence };
  return { name: NAMED.find((each) => each === name) ?? 'other' };
}
