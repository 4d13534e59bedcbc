// Characters that could make a request look like another, and how each surface names them.

/** What draws nothing, passes for a space or turns the text around. Spaces, tabs and line feeds are what they seem. */
const HIDDEN = /((?:(?![ \t\n])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800])+)/u;

const codeOf = (character: string) => `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;

/** The text in pieces. A run of hidden characters is given as their codes, such as "U+202E U+200B". */
export function splitHidden(text: string): { text: string; isHidden: boolean }[] {
  return text
    .split(HIDDEN)
    .map((part, index) =>
      index % 2 === 0 ? { text: part, isHidden: false } : { text: [...part].map(codeOf).join(' '), isHidden: true },
    );
}
