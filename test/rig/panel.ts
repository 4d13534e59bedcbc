// The panel's API, used as its page uses it.
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { poll } from '../../src/system/poll.ts';

/** Follows the panel of this HOME's daemon, which it starts if need be, until the HOME goes. */
export async function panelOf(home) {
  const { stdout: url, stderr } = await home.nudge(['panel', '--url']);
  if (!URL.canParse(url)) throw new Error(`No panel: ${stderr}`);
  const { origin, hash } = new URL(url);
  const headers = { authorization: `Bearer ${hash.slice(1)}`, origin, 'content-type': 'application/json' };
  const closing = new AbortController();
  home.onDispose(() => closing.abort());
  const response = await fetch(`${origin}/api/state`, { headers, signal: closing.signal });
  let state;
  const lines = createInterface(Readable.fromWeb(response.body)).on('error', () => {});
  lines.on('line', (line) => {
    if (line) state = JSON.parse(line);
  });

  async function until(look) {
    const found = await poll(() => state && look(state), 60_000);
    if (!found) throw new Error(`Gave up waiting for ${look}\n${JSON.stringify({ state, log: home.log() }, null, 1)}`);
    return found;
  }
  /** Resolves with the refusal's sentence, or undefined. */
  async function act(action) {
    const reply = await fetch(`${origin}/api/action`, { method: 'POST', headers, body: JSON.stringify(action) });
    return reply.ok ? undefined : (await reply.json()).error;
  }
  await until(() => true);
  return {
    url,
    close: () => closing.abort(),
    until,
    act,
    state: () => state,
    /** The first prompt that `matches`, once there is one. */
    prompt: (matches = () => true) => until(({ prompts }) => prompts.find(matches)),
    answer: (prompt, answer) => act({ do: 'answer', session: prompt.session, prompt: prompt.id, answer }),
  };
}
