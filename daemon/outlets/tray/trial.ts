// Tries the popover and the keys for `nudge doctor`, in a second helper, so that no real prompt is disturbed or answered.
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { RESPONSE_MS, type Trial } from '../../../src/desktop/trial.ts';
import type { Check } from '../../../src/system/check.ts';
import type { Env } from '../../../src/system/paths.ts';
import type { Problem, View } from '../../../src/ui/tray/protocol.ts';
import { startHelper } from './helper.ts';

const STEP_MS = 15_000;
const REPORT = 'Please report this, with your version of macOS.';
const PAGE = '<!doctype html><p style="font: 16px system-ui">nudge doctor</p><script>fetch("/ran")</script>';

interface Seen {
  ready?: boolean;
  pageRan?: boolean;
  pressed?: boolean;
  pageFailure?: string;
  keysProblem?: Problem;
  ended?: string;
}

/** Nothing when the helper cannot start, which the tray's own line explains. */
export async function tryMenuBar(env: Env, wantsKeys: boolean, { attended, signal }: Trial): Promise<Check[]> {
  const seen: Seen = {};
  const news = new EventEmitter();
  const learn = (facts: Seen) => news.emit('fact', Object.assign(seen, facts));
  async function waitFor(fact: () => unknown, timeoutMs: number) {
    const over = new AbortController();
    const timer = setTimeout(() => over.abort(), timeoutMs);
    const until = AbortSignal.any([signal, over.signal]);
    while (!fact() && !seen.ended && !until.aborted) await once(news, 'fact', { signal: until }).catch(() => {});
    clearTimeout(timer);
  }

  const server = createServer(({ url }, response) => {
    if (url === '/ran') learn({ pageRan: true });
    response.setHeader('Content-Type', 'text/html').end(PAGE);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const helper = startHelper(env, (message) => {
    if (message.type === 'ready') learn({ ready: true, keysProblem: message.lacks.keys });
    if (message.type === 'popover-failed') learn({ pageFailure: message.detail });
    if (message.type === 'key') learn({ pressed: true });
  });
  void helper.ended.then(({ cause }) => learn({ ended: cause }));
  const show = (view: Pick<View, 'keys' | 'popover'>) =>
    helper.send({ type: 'view', waiting: 0, paused: false, title: 'nudge doctor', menu: [], ...view });
  try {
    await waitFor(() => seen.ready, STEP_MS);
    if (!seen.ready) return [];
    // The next view gives them back at once.
    if (wantsKeys) show({ keys: 'take' });
    const { port } = server.address() as AddressInfo;
    show({ keys: 'off', popover: { url: `http://127.0.0.1:${port}/`, width: 240, height: 80 } });
    await waitFor(() => seen.pageRan || seen.pageFailure, STEP_MS);
    if (wantsKeys && attended && !seen.keysProblem) {
      show({ keys: 'take' });
      await waitFor(() => seen.pressed || seen.keysProblem, RESPONSE_MS);
    }
    return [judgePopover(seen), ...(wantsKeys ? [judgeKeys(seen, attended)] : [])];
  } finally {
    helper.stop();
    server.close().closeAllConnections();
  }
}

function judgePopover({ pageRan, pageFailure, ended }: Seen): Check {
  const name = 'Popover';
  if (pageRan) return { name, status: 'ok', detail: 'the menu bar helper opened one, and its page ran' };
  const detail = `its page did not run (${pageFailure ?? ended ?? 'timed out'}), so prompts may not show in it.`;
  return {
    name,
    status: 'warn',
    detail,
    fix: `Set tray.enabled to false, and notifications take its place. ${REPORT}`,
  };
}

function judgeKeys({ pressed, keysProblem, ended }: Seen, attended: boolean): Check {
  const name = 'Enter and Esc';
  if (keysProblem) return { name, status: 'warn', ...keysProblem };
  if (pressed) return { name, status: 'ok', detail: 'your key press reached the menu bar helper' };
  if (ended) return { name, status: 'warn', detail: `the helper ended (${ended}). Answer by clicking.`, fix: REPORT };
  if (!attended) return { name, status: 'ok', detail: 'macOS let the helper take them. No press was tried.' };
  const fix = `If you pressed Esc, set tray.keys to false and answer by clicking. ${REPORT}`;
  return { name, status: 'warn', detail: 'no key press reached the menu bar helper', fix };
}
