import { type Child, h } from './dom.ts';

/** What draws nothing, passes for a space or turns the text around. Spaces, tabs and line feeds are what they seem. */
const HIDDEN = /((?:(?![ \t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])+)/u;

const codeOf = (character: string) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;

/** The text, with a mark in place of each run of hidden characters. */
export function reveal(text: string): Child[] {
  return text
    .split(HIDDEN)
    .map((part, index) =>
      index % 2 === 0
        ? part
        : h('mark', { class: 'revealed', title: 'Hidden character' }, [...part].map(codeOf).join(' ')),
    );
}
