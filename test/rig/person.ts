// A person's own terminal. Its commands run below a tmux server, so no agent that runs the tests is their ancestor.
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { watchSession } from './client.ts';
import { dist } from './home.ts';
import { createTmux } from './tmux.ts';

export function personAt(home) {
  const tmux = createTmux({ root: mkdtempSync(join(home.root, 'tty-')), env: home.env });
  home.onDispose(tmux.dispose);
  home.stub('nudge', `exec '${process.execPath}' '${join(dist(), 'cli.js')}' "$@"`);

  function open(program, options = {}) {
    const pane = tmux.open(program, { cwd: home.project, ...options });
    const { until, see } = watchSession({ pane, id: () => '', log: home.log, state: () => program });
    const resize = (columns, rows) => tmux.run('resize-window', '-t', pane.id, '-x', `${columns}`, '-y', `${rows}`);
    /** Selects a choice of `nudge answer` by its number. */
    async function select(label) {
      const rowOf = () =>
        pane
          .screen()
          .split('\n')
          .find((row) => /\d\. |> +- /.test(row) && row.includes(label));
      const [, digit] = /(\d)\. /.exec(await until(`the choice ${label}`, rowOf)) ?? [];
      if (digit) pane.press(digit);
      await until(`${label} to be selected`, () => /> +(\d\.|-) /.test(rowOf()));
    }
    async function choose(label, words = '') {
      await select(label);
      if (words) pane.type(words);
      pane.press('Enter');
    }
    async function ended() {
      const [, output, code] = await until('its exit', () => /^([\s\S]*)\[exit (\d+)\]/.exec(pane.screen()));
      return { exitCode: Number(code), output: output.trim() };
    }
    return { ...pane, until, see, resize, select, choose, ended };
  }

  const start = (args, options = {}) =>
    open(['/bin/sh', '-c', 'nudge "$@"; echo "[exit $?]"; exec cat', 'sh', ...args], options);
  return { tmux, open, start, nudge: (...args) => start(args).ended() };
}
