// WebKitGTK on a private display, as `startProfile` in browser.ts gives Chromium. A tab has only `evaluate`, of a string.
import { EventEmitter, once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { DISPLAY_PROGRAMS, startDisplay } from './display.ts';
import { has } from './needs.ts';

export const hasWebKit = (): boolean => has('gjs', ...DISPLAY_PROGRAMS);

export async function startWebKitProfile(onFinished = onTestFinished) {
  const display = await startDisplay();
  onFinished(() => display.dispose());
  const replies = new EventEmitter().setMaxListeners(0);
  let calls = 0;

  function launch() {
    const script = join(import.meta.dirname, 'webkit-browser.js');
    const child = display.start('gjs', [script], { stdio: ['pipe', 'pipe', 'ignore'] });
    createInterface(child.stdout).on('line', (line) => {
      const reply = JSON.parse(line);
      replies.emit(reply.id, reply);
    });
    return child;
  }
  let browser = launch();

  async function ask(command, ...args) {
    const id = String(++calls);
    browser.stdin.write(`${JSON.stringify({ id, command, args })}\n`);
    const [{ value, error }] = await once(replies, id);
    if (error) throw new Error(error);
    return value;
  }
  return {
    async open(url) {
      const tab = await ask('open', url);
      return { evaluate: (expression) => ask('evaluate', tab, expression) };
    },
    async restart() {
      await browser.stop();
      browser = launch();
    },
  };
}
