// Where in the page the person is. It is kept in the address, so that a reload stays there and Back goes back.
import { signal } from '@preact/signals';
import { keyOf } from './items.ts';

/** The card that a push's link names. */
export interface Sought {
  session: string;
  key: string;
}

export type Route =
  { view: 'queue'; card?: string; sought?: Sought } | { view: 'session'; session: string } | { view: 'settings' };

/** `depth` counts the page's own entries behind this one. */
type Entry = { card?: string; depth?: number } | null;

const entry = (): Entry => history.state;

function read(): Route {
  const query = new URLSearchParams(location.search);
  const session = query.get('session');
  if (session) return { view: 'session', session };
  const [owner, about] = [query.get('card'), query.get('about')];
  if (owner && about) return { view: 'queue', sought: { session: owner, key: keyOf(owner, about) } };
  return query.has('settings') ? { view: 'settings' } : { view: 'queue', card: entry()?.card };
}

export const route = signal(read());
addEventListener('popstate', () => {
  route.value = read();
});

function write(next: Route, how: 'pushState' | 'replaceState'): void {
  const url = new URL(location.href);
  for (const name of ['session', 'settings', 'card', 'about']) url.searchParams.delete(name);
  if (next.view === 'session') url.searchParams.set('session', next.session);
  if (next.view === 'settings') url.searchParams.set('settings', '');
  const depth = (entry()?.depth ?? 0) + Number(how === 'pushState');
  history[how]({ card: next.view === 'queue' ? next.card : undefined, depth }, '', url);
}

export function go(next: Route): void {
  const isThere = JSON.stringify(next) === JSON.stringify(read());
  write(next, isThere ? 'replaceState' : 'pushState');
  route.value = next;
}

export function goBack(): void {
  if (entry()?.depth) history.back();
  else go({ view: 'queue' });
}

/** For a card that came up by itself, which is no step that Back should undo. */
export function rememberCard(card: string | undefined): void {
  if (route.peek().view === 'queue' && entry()?.card !== card) write({ view: 'queue', card }, 'replaceState');
}
