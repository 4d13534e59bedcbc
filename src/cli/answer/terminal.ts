// The terminal while `nudge answer` has it.
import { emitKeypressEvents, type Interface } from 'node:readline';
import { tmux } from '../../terminal/tmux/command.ts';
import { createKeyReader, type Keystroke } from './keys.ts';

/** The alternate screen, with no cursor, no wrapping, and pastes marked as such. */
const ENTER = '\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h';
const LEAVE = '\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l';
const ESCAPE_MS = 100;
const QUIET_MS = 300;

export type Tty = ReturnType<typeof openTerminal>;

/** `next` gives what has happened, in order. A key that comes while nothing waits for it is kept. */
export function openTerminal() {
  const { stdin, stdout } = process;
  const keys: Keystroke[] = [];
  let wake = () => {};
  let isShowing = false;
  const push = (key: Keystroke) => {
    keys.push(key);
    wake();
  };
  const read = createKeyReader(push);
  // Node reads only this option of the interface, and would otherwise take half a second over Esc.
  emitKeypressEvents(stdin, { escapeCodeTimeout: ESCAPE_MS } as unknown as Interface);
  stdin.setRawMode(true).on('keypress', (_text, keypress) => read(keypress));
  stdout.on('resize', () => wake());
  const quit = () => push({ name: 'escape' });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, quit);
  stdin.once('end', quit);

  /** The next key. Undefined after that long without one, or when the terminal changes size. */
  async function next(timeoutMs: number): Promise<Keystroke | undefined> {
    if (keys.length > 0) return keys.shift();
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, timeoutMs);
      wake = () => resolve(clearTimeout(timer));
    });
    return keys.shift();
  }

  return {
    next,
    size: () => ({ width: Math.max(stdout.columns || 80, 12), height: Math.max(stdout.rows || 24, 3) }),
    /** Drops keys until the keyboard is at rest, since they were meant for something else. False after Esc. */
    async settle(quietMs = QUIET_MS): Promise<boolean> {
      for (let key = await next(quietMs); key; key = await next(quietMs)) if (key.name === 'escape') return false;
      return true;
    },
    /** For keys that were pressed before the person could see what they would do. Esc still counts. */
    dropKeys: () => void keys.splice(0, Infinity, ...keys.filter(({ name }) => name === 'escape')),
    draw(rows: string[]): void {
      stdout.write((isShowing ? '' : ENTER) + rows.map((row, index) => `\x1b[${index + 1}H\x1b[2K${row}`).join(''));
      isShowing = true;
    },
    /** True if tmux has the text. A terminal does not say whether it has let a program set its clipboard. */
    async copy(text: string): Promise<boolean> {
      try {
        await tmux([['load-buffer', '-w', '-']], process.env, text);
        return true;
      } catch {
        stdout.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
        return false;
      }
    },
    /** Back to the ordinary screen, where what is printed stays. */
    leave(): void {
      if (isShowing) stdout.write(LEAVE);
      isShowing = false;
    },
    close: () => void stdin.setRawMode(false).pause(),
  };
}
