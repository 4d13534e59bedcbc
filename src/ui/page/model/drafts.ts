// What the person has typed, chosen or sent and not yet seen delivered. The browser stores it for all of its tabs.
import { signal } from '@preact/signals';
import { type Item, takesMessage } from './items.ts';

export interface Draft {
  session: string;
  /** The session's title, for when the session has gone. */
  name: string;
  /** The wait that it was written for. */
  about?: string;
  /** A reply, a reason or feedback. */
  text?: string;
  /** For each question of a choice. */
  choices?: { picked: string[]; own: string }[];
  /** The id of a sending whose outcome is not known yet. */
  sending?: string;
  /** Why the last sending failed. With `mayHaveArrived`, that is not certain. `isKept` once the daemon has listed it. */
  failure?: { reason: string; mayHaveArrived?: boolean; isKept?: boolean };
  /** The daemon may keep earlier forms of these words under these ids. */
  keptIds?: string[];
  /** When it was copied, for the person to paste. */
  copiedAt?: number;
}

/** A draft's key, and what a new draft there starts with. */
export type Slot = { key: string } & Pick<Draft, 'session' | 'name' | 'about'>;

const PREFIX = 'nudge-draft ';

/** A session has one reply, wherever it is typed. Each dialog has a draft of its own. */
export const draftKeyOf = (item: Item) => (takesMessage(item) ? item.session : item.key);

export const slotOf = (item: Item): Slot => ({
  key: draftKeyOf(item),
  session: item.session,
  name: item.name,
  about: item.about,
});

/** Each text that was typed and each option that was chosen. */
export const enteredIn = ({ text = '', choices = [] }: Partial<Draft> = {}): string[] =>
  [...choices.flatMap(({ picked, own }) => [...picked, own]), text].filter((words) => words.trim());

export const wordsOf = (draft?: Draft): string => enteredIn(draft).join('\n');

export const drafts = signal<ReadonlyMap<string, Draft>>(new Map());
/** The browser refuses to store, so the drafts would go with the page. */
export const isUnstored = signal(false);

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    isUnstored.value = true;
  }
}

function show(key: string, draft: Draft | undefined): void {
  const next = new Map(drafts.peek());
  if (draft) next.set(key, draft);
  else next.delete(key);
  drafts.value = next;
}

function load(name: string | null): void {
  if (!name?.startsWith(PREFIX)) return;
  withStorage((storage) => show(name.slice(PREFIX.length), JSON.parse(storage.getItem(name) ?? 'null') ?? undefined));
}

function store(key: string, draft: Draft | undefined): void {
  show(key, draft);
  withStorage((storage) =>
    draft ? storage.setItem(PREFIX + key, JSON.stringify(draft)) : storage.removeItem(PREFIX + key),
  );
}

export const discardDraft = (key: string) => store(key, undefined);

export function changeDraft({ key, ...start }: Slot, change: Partial<Draft>): void {
  const draft = { ...drafts.peek().get(key), ...start, ...change };
  const isTouched = draft.text || draft.choices?.some(({ picked, own }) => own || picked.length > 0);
  store(key, isTouched || draft.sending || draft.failure ? draft : undefined);
}

withStorage((storage) => Object.keys(storage).forEach(load));
addEventListener('storage', ({ key }) => load(key));
