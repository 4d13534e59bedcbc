// The panel, kept open as a browser tab would be, and opened again when its daemon has gone.
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';
import { callDaemon } from '../../src/link/client.ts';

export function followPanel(paths) {
  const closing = new AbortController();
  let line = '';
  let prompts = [];
  let post;

  async function follow() {
    const { origin, hash } = new URL((await callDaemon(paths, 'panel', {}, 60_000)).url);
    const headers = { authorization: `Bearer ${hash.slice(1)}`, origin };
    post = (action) => fetch(`${origin}/api/action`, { method: 'POST', headers, body: JSON.stringify(action) });
    await new Promise((resolve) => {
      const read = (response) =>
        createInterface(response)
          .on('error', resolve)
          .on('line', (next) => {
            line = next || line;
          });
      get(`${origin}/api/state`, { headers, signal: closing.signal }, read).on('error', resolve).on('close', resolve);
    });
  }
  void (async () => {
    while (!closing.signal.aborted) {
      await follow().catch(() => {});
      [line, prompts] = ['', []];
      await delay(100);
    }
  })();

  return {
    /** The prompt that a hook holds open, and whose request has that word. */
    heldPrompt(word) {
      // A stream that a kill has cut ends on half a line.
      if (/"keysTaken":\w+\}$/.test(line)) [prompts, line] = [JSON.parse(line).prompts, ''];
      return prompts.find(
        ({ request, route }) => (route?.via ?? 'hook') === 'hook' && JSON.stringify(request).includes(word),
      );
    },
    /** `unknown` where the daemon died before it said. */
    answer: (prompt, answer) =>
      post({ do: 'answer', session: prompt.session, prompt: prompt.id, answer }).then(
        async (reply) => {
          await reply.arrayBuffer().catch(() => {});
          return reply.ok ? 'taken' : 'refused';
        },
        () => 'unknown',
      ),
    close: () => closing.abort(),
  };
}
