import { encode } from 'uqr';

/** Outside the sixteen colours that a theme sets, so that the code is dark on light in any terminal. */
const BLACK_ON_WHITE = '\x1b[38;5;16;48;5;231m';
const PLAIN = '\x1b[0m';
/** The margin that the standard asks for, in modules. */
const QUIET_ZONE = 4;

/** A QR code for a terminal, with two rows of modules in each line. */
export function drawQr(text: string): string {
  const { data } = encode(text, { border: QUIET_ZONE });
  const lines = data.flatMap((upper, row) => {
    if (row % 2) return [];
    const cells = upper.map((isDark, column) => ' ▄▀█'[2 * Number(isDark) + Number(data[row + 1]?.[column] ?? false)]);
    return `${BLACK_ON_WHITE}${cells.join('')}${PLAIN}`;
  });
  return lines.join('\n');
}
