// Sends an answer or a reply, and finds out what became of it, even across a reload or a restart of the daemon.
import { batch, effect, signal } from '@preact/signals';
import type { SendingOutcome } from '../../../core/kept.ts';
import type { PanelAction } from '../../panel-protocol.ts';
import { act, daemon, Interrupted } from '../connection/index.ts';
import { board, isLive, items } from './board.ts';
import { changeDraft, type Draft, discardDraft, draftKeyOf, drafts, type Slot } from './drafts.ts';
import type { Item } from './items.ts';

/** Another tab's sending may not have reached the daemon yet, which would then know nothing of it. */
const ASK_AFTER_MS = 1000;

/** The items that this page has answered, by key. Each has the id of its prompt then. */
const answered = signal<ReadonlyMap<string, string | undefined>>(new Map());
const followed = new Set<string>();

/** Runs before each sending. */
export const beforeSending = new Set<() => Promise<void>>();

/** Whether it is as it was when this page answered it. A wait that is left once its prompt has gone is so too. */
export function isAnswered({ key, prompt }: Item): boolean {
  return answered.value.has(key) && (!prompt || prompt.id === answered.value.get(key));
}

/** For a wait that was dismissed, and that the person has asked to see again. */
export function reopen({ key }: Item): void {
  answered.value = new Map([...answered.peek()].filter(([each]) => each !== key));
}

export async function send(slot: Slot, action: PanelAction & { do: 'answer' | 'reply' }): Promise<void> {
  const id = crypto.randomUUID();
  const item = items.peek().find((each) => draftKeyOf(each) === slot.key);
  followed.add(id);
  changeDraft(slot, { sending: id, failure: undefined });
  try {
    for (const step of beforeSending) await step();
    await act({ ...action, id });
    settle(id, { is: 'delivered' }, item);
  } catch (error) {
    if (error instanceof Interrupted) return inquire(id, item);
    const outcome = await daemon.outcome(id).catch(() => undefined);
    const is = outcome?.is === 'unconfirmed' ? outcome.is : 'not-sent';
    const reason = error instanceof Error ? error.message : String(error);
    settle(id, { is, reason: isLive.peek() ? reason : 'It was not sent, because the daemon did not answer.' }, item);
  }
}

/** Drops a draft, and the daemon's copies of it. One that cannot be dropped now is listed again. */
export function dropWords(key: string | undefined, keptIds: string[] = []): void {
  if (key !== undefined) discardDraft(key);
  for (const id of keptIds) act({ do: 'discard', id }).catch(() => {});
}

/** Asks until the daemon has told. */
async function inquire(id: string, item?: Item): Promise<void> {
  followed.add(id);
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, ASK_AFTER_MS));
    const outcome = isLive.peek() && (await daemon.outcome(id).catch(() => undefined));
    if (outcome) return settle(id, outcome, item);
  }
}

function settle(id: string, outcome: SendingOutcome, item: Item | undefined): void {
  followed.delete(id);
  const [key, draft] = [...drafts.peek()].find(([, { sending }]) => sending === id) ?? [];
  const isHandedOver = outcome.is === 'delivered' || outcome.is === 'queued';
  batch(() => {
    if (isHandedOver && item) answered.value = new Map(answered.peek()).set(item.key, item.prompt?.id);
    if (key === undefined || !draft) return;
    if (isHandedOver) return dropWords(key, draft.keptIds);
    const failure = { reason: outcome.reason, mayHaveArrived: outcome.is === 'unconfirmed' };
    changeDraft({ key, ...draft }, { sending: undefined, failure, keptIds: [...(draft.keptIds ?? []), id] });
  });
}

effect(() => {
  for (const { sending } of drafts.value.values()) if (sending && !followed.has(sending)) void inquire(sending);
});

/** Another tab can hear of kept words a moment before this one does. */
const CATCH_UP_MS = 500;
const isListed = ({ keptIds = [] }: Draft) => board.value?.kept.some(({ id }) => id === keptIds.at(-1)) === true;

function dropIfReleased(key: string): void {
  const draft = drafts.value.get(key);
  if (isLive.value && draft?.failure?.isKept && !isListed(draft)) dropWords(key, draft.keptIds);
}

// The daemon stops keeping the words of a failed sending when they arrive after all, or are discarded in another browser.
effect(() => {
  for (const [key, draft] of isLive.value ? drafts.value : []) {
    const { failure } = draft;
    if (!failure || isListed(draft) === Boolean(failure.isKept)) continue;
    if (failure.isKept) setTimeout(dropIfReleased, CATCH_UP_MS, key);
    else changeDraft({ key, ...draft }, { failure: { ...failure, isKept: true } });
  }
});
