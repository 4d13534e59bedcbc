// Gives each live session a spoken name that no other on its machine has. The machine's own name is said beside it.

import { cutTo, shorten } from './shorten.ts';
import type { Identity, Naming } from './types.ts';
import { soundOf } from './words.ts';

interface Entry extends Naming {
  session: Identity;
  sound: string;
}

interface Detail {
  of(session: Identity): string | undefined;
  /** A screen shows it whether or not the name has it. */
  isAlwaysShown?: boolean;
}

const MAX_DETAIL_LENGTH = 40;

/** They have no words of ours around them, so that a name is in one language whichever the person speaks. */
const DETAILS: Detail[] = [
  { of: ({ folder }) => folder, isAlwaysShown: true },
  { of: ({ branch }) => branch },
  { of: ({ tmuxWindow }) => tmuxWindow && (tmuxWindow.name ?? `tmux ${tmuxWindow.index}`) },
];

/** By id. The order of `sessions` does not matter. A session of which nothing is known stays nameless. */
export function nameSessions(sessions: Identity[]): Map<string, Naming> {
  return new Map(groupsOf(sessions, ({ host = '' }) => host).flatMap(nameOnOneMachine));
}

function nameOnOneMachine(sessions: Identity[]): [string, Naming][] {
  const short = shorten(sessions.map(({ title }) => title));
  const entries = sessions.map((session, index): Entry => {
    const name = session.titleIs === 'title' ? (short[index] ?? '') : session.title;
    return { session, name, sound: soundOf(name) };
  });
  for (const detail of DETAILS) for (const tie of tiesIn(entries)) addDetail(tie, detail);
  const taken = new Set(entries.map(({ sound }) => sound));
  for (const tie of tiesIn(entries).sort(([a], [b]) => compare(a?.sound, b?.sound))) addNumbers(tie, taken);
  return entries.map(({ session, name, qualifier, isTied }) => [session.id, { name, qualifier, isTied }]);
}

/** The groups of sessions whose names sound alike. */
const tiesIn = (entries: Entry[]) => groupsOf(entries, ({ sound }) => sound).filter(([, second]) => second?.sound);

function groupsOf<Item>(items: Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

/** A name that the person gave stays as it is, unless they gave it twice. */
function changeable(tie: Entry[]): Entry[] {
  const others = tie.filter(({ session }) => session.titleIs !== 'given');
  return others.length === tie.length - 1 ? others : tie;
}

function addDetail(tie: Entry[], { of, isAlwaysShown }: Detail): void {
  const said = ({ session }: Entry) => cutTo((of(session) ?? '').replace(/[/_]+/g, ' '), MAX_DETAIL_LENGTH);
  if (new Set(tie.map((entry) => soundOf(said(entry)))).size < 2) return;
  for (const entry of changeable(tie)) {
    const detail = said(entry);
    if (detail && soundOf(detail) !== entry.sound)
      extend(entry, `${entry.name}, ${detail}`, isAlwaysShown ? '' : detail);
  }
}

/** They go by id, which puts a second terminal after its first. A number that another name has is passed over. */
function addNumbers(tie: Entry[], taken: Set<string>): void {
  const inOrder = changeable(tie).sort(({ session: a }, { session: b }) => compare(a.id, b.id));
  for (const entry of tie) entry.isTied = true;
  let number = tie.length - inOrder.length;
  for (const entry of inOrder) {
    do number++;
    while (taken.has(soundOf(`${entry.name} ${number}`)));
    // Without a pause, "tmux 3 2" could be heard as one number.
    extend(entry, `${entry.name}${/\d$/.test(entry.name) ? ',' : ''} ${number}`, `#${number}`);
    taken.add(entry.sound);
  }
}

function extend(entry: Entry, name: string, shown: string): void {
  const qualifier = [entry.qualifier, shown].filter(Boolean).join(', ') || undefined;
  Object.assign(entry, { name, sound: soundOf(name), qualifier });
}

const compare = (a = '', b = '') => Number(a > b) - Number(a < b);
