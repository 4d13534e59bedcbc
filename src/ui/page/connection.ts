import type { ConversationView } from '../../core/conversation.ts';
import type { PanelAction, PanelState, PopoverReport } from '../panel-protocol.ts';

/** Rejects with a sentence for the person. */
export type Act = (action: PanelAction | PopoverReport) => Promise<void>;
export type Disconnection = 'stopped' | 'no-token';

const STORED = 'nudge-token';
const RETRY_MS = 500;
let token = '';

/** A web view may have no storage. The page then works until it is reloaded. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

function takeToken(): void {
  token = location.hash.slice(1) || withStorage((storage) => storage.getItem(STORED)) || '';
  withStorage((storage) => storage.setItem(STORED, token));
  history.replaceState(null, '', location.pathname + location.search);
}

/** Resolves when the stream ends, with whether it gave any state. */
async function readStream(onState: (state: PanelState) => void): Promise<boolean> {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(`/api/state${location.search}`, { headers, cache: 'no-store' }).catch(() => undefined);
  if (!response?.ok || !response.body) return false;
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let pending = '';
  let heard = false;
  for (;;) {
    const chunk = await reader.read().catch(() => undefined);
    if (!chunk || chunk.done) return heard;
    const lines = (pending + decoder.decode(chunk.value, { stream: true })).split('\n');
    pending = lines.pop() ?? '';
    const latest = lines.filter((line) => line.trim()).pop();
    if (!latest) continue;
    heard = true;
    onState(JSON.parse(latest));
  }
}

/** Follows the daemon until it is gone. A broken stream gets one more try, and then the token is forgotten. */
export async function follow(onState: (state: PanelState) => void): Promise<Disconnection> {
  takeToken();
  if (!token) return 'no-token';
  while (await readStream(onState)) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  token = '';
  withStorage((storage) => storage.removeItem(STORED));
  return 'stopped';
}

/** Undefined when there is nothing newer than `version`, or no answer. The state's stream tells of a daemon that is gone. */
export async function readConversation(
  session: string,
  version: string,
  signal: AbortSignal,
): Promise<ConversationView | undefined> {
  const headers = { Authorization: `Bearer ${token}` };
  return fetch(`/api/conversation?${new URLSearchParams({ session, version })}`, { headers, signal })
    .then((response) => (response.status === 200 ? response.json() : undefined))
    .catch(() => undefined);
}

export const act: Act = async (action) => {
  if (!token) throw new Error('The daemon has stopped.');
  const response = await fetch('/api/action', {
    method: 'POST',
    headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
    body: JSON.stringify(action),
  }).catch(() => undefined);
  if (!response) throw new Error('The daemon did not answer.');
  if (response.ok) return;
  const body = await response.json().catch(() => undefined);
  throw new Error(body?.error ?? `The daemon refused, with status ${response.status}.`);
};
