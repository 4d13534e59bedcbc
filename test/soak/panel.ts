// The panel, kept open as a browser tab would be, and opened again when its daemon has gone.
import { setTimeout as delay } from 'node:timers/promises';
import { callDaemon } from '../../src/link/client.ts';
import { Interrupted } from '../../src/ui/page/connection/channel.ts';
import { linkTo } from '../rig/panel.ts';

export function followPanel(paths) {
  let isClosed = false;
  let prompts = [];
  let link;

  async function follow() {
    link = await linkTo((await callDaemon(paths, 'panel', {}, 60_000)).url, (state) => {
      prompts = state.prompts;
    });
    if (isClosed) link.close();
    await link.closed;
  }
  void (async () => {
    while (!isClosed) {
      await follow().catch(() => {});
      prompts = [];
      await delay(100);
    }
  })();

  return {
    /** The prompt that a hook holds open, and whose request has that word. */
    heldPrompt: (word) =>
      prompts.find(({ request, route }) => (route?.via ?? 'hook') === 'hook' && JSON.stringify(request).includes(word)),
    /** `unknown` where the daemon died before it said. */
    answer: (prompt, answer) =>
      link.call('act', { do: 'answer', session: prompt.session, prompt: prompt.id, answer }).then(
        () => 'taken',
        (error) => (error instanceof Interrupted ? 'unknown' : 'refused'),
      ),
    close() {
      isClosed = true;
      link?.close();
    },
  };
}
