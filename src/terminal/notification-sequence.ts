// A terminal's own notification, as an escape sequence. The hook bundles this, so it stays pure and small.
import type { Env } from '../system/paths.ts';

type Dialect = 9 | 99 | 777;

const OSC = '\x1b]';
const BEL = '\x07';
const MAX_TITLE_LENGTH = 120;
const MAX_BODY_LENGTH = 240;

/** One notification for the terminal that `env` names. Sending every dialect would show it twice in some. */
export function terminalNotification(env: Env, title: string, body: string): string {
  const heading = plain(title, MAX_TITLE_LENGTH) || 'nudge';
  const text = plain(body, MAX_BODY_LENGTH);
  const line = text ? `${heading}: ${text}` : heading;
  switch (dialectOf(env)) {
    case 99:
      // Title and body go as one line: apart, they would be two sequences joined by an id, which two sessions might
      // share.
      return `${OSC}99;;${line}${BEL}`;
    case 777:
      return `${OSC}777;notify;${heading};${text || heading}${BEL}`;
    case 9:
      // OSC 9 reads a leading number as a subcommand, such as 4 for a progress bar, so a word goes before one.
      return `${OSC}9;${/^[\s+-]*\p{N}/u.test(line) ? 'Session ' : ''}${line}${BEL}`;
  }
}

/**
 * Guesses the terminal. SSH passes on TERM and usually LC_*, and tmux overwrites TERM and TERM_PROGRAM but no others.
 */
function dialectOf(env: Env): Dialect {
  for (const name of [env.TERM, env.TERM_PROGRAM, env.LC_TERMINAL]) {
    if (!name) continue;
    if (/kitty|vscode/i.test(name)) return 99;
    if (/ghostty|wezterm|foot|rxvt|warp/i.test(name)) return 777;
    if (/iterm/i.test(name)) return 9;
  }
  // OSC 9 is the most widely known: iTerm2, kitty, Ghostty, WezTerm and foot all take it.
  return 9;
}

/** Control characters could end the sequence, and a semicolon would begin its next field. */
function plain(text: string, maxLength: number): string {
  const line = text.replace(/[\p{Cc}\p{Cs}\s]+/gu, ' ').replaceAll(';', ',');
  const characters = [...line.trim()];
  return characters.length > maxLength ? `${characters.slice(0, maxLength - 1).join('')}…` : characters.join('');
}
