// The built page, behind the real server, with a backend that the test steers.
import { join } from 'node:path';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { startPanelServer } from '../../../daemon/outlets/panel/server.ts';
import { openPage, startBrowser } from '../../rig/browser.ts';

const reply = { via: 'input', note: 'Your reply is pasted into its tmux pane.' };

export const sessions = [
  { id: 'a', name: 'checkout', agent: 'Claude', project: 'shop', colour: 'blue', state: 'waiting', waits: [], reply },
  { id: 'b', name: 'billing', agent: 'Codex', colour: 'orange', state: 'working', waits: [], reply },
];

export const prompt = (id, request, rest = {}) => ({
  id,
  session: 'a',
  about: id,
  agent: 'Claude',
  since: Date.now(),
  request,
  ...rest,
});

export const permission = (id, detail, rest = {}) =>
  prompt(id, { kind: 'permission', tool: 'Bash', detail, warnings: [], always: [], ...rest });

export const command = (id, text, rest = {}) => permission(id, { type: 'command', command: text }, rest);

export const message = (id, text, route = reply) => prompt(id, { kind: 'message', text, finished: false }, { route });

/** Call it in a suite, whose tests then share one browser. */
export function usePanel() {
  let browser;
  beforeAll(async () => {
    browser = await startBrowser();
  });
  afterAll(() => browser?.close());

  return async (initial, { query = '', ...options } = {}) => {
    let state = { prompts: [], sessions, kept: [], links: [], toggles: [], paused: false, ...initial };
    const listeners = new Set();
    const backend = {
      actions: [],
      refusal: undefined,
      subscribe(listener) {
        listeners.add(listener);
        listener(state);
        return () => listeners.delete(listener);
      },
      async act(action) {
        if (backend.refusal) throw new Error(backend.refusal);
        backend.actions.push(action);
        if (action.do === 'answer') set({ prompts: state.prompts.filter(({ id }) => id !== action.prompt) });
      },
    };
    function set(change) {
      state = { ...state, ...change };
      for (const listener of listeners) listener(state);
    }
    const server = await startPanelServer(backend, { assets: join(process.env.NUDGE_TEST_DIST, 'panel') });
    onTestFinished(() => server.close());
    const page = await openPage(server.url.replace('#', `${query}#`), { browser, ...options });
    const button = (name) => page.getByRole('button', { name, exact: true });
    const field = (name) => page.getByRole('textbox', { name, exact: true });
    const answers = () =>
      backend.actions.filter((action) => action.do === 'answer').map(({ prompt, answer }) => [prompt, answer]);
    /** Puts another prompt in the queue, and leaves the notice of the one that was on show. */
    async function replace(next, change = {}) {
      set({ prompts: [next], ...change });
      await page.mouse.move(0, 0);
      await button('Show the next prompt').click();
    }
    return { page, server, backend, set, replace, button, field, answers };
  };
}
