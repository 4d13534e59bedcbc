// The names and addresses that belong to an ntfy topic.
import { createHash, randomBytes } from 'node:crypto';
import type { PushSettings } from '../config/types.ts';

/** Presses come back through a second topic, whose name is the first one's with this after it. */
export const ANSWERS = '-answers';
export const MAX_TOPIC_LENGTH = 64;

/** The ending tells a name that was drawn at random from one that a person made to look like it. */
const sealed = (random: string) => `nudge-${random}${createHash('sha256').update(random).digest('hex').slice(0, 6)}`;

export const newTopic = () => sealed(randomBytes(16).toString('hex'));

export const topicOf = (url: string) => new URL(url).pathname.split('/').findLast(Boolean) ?? '';

export function isGenerated(url: string): boolean {
  const topic = topicOf(url);
  return topic === sealed(/^nudge-([0-9a-f]{32})/.exec(topic)?.[1] ?? newTopic());
}

/** The topic's address with `ending` after its name, and with no login. */
export function bareAddress(url: string, ending = ''): string {
  const { origin, pathname } = new URL(url);
  return `${origin}${pathname.replace(/\/$/, '')}${ending}`;
}

/** As `bareAddress`, with the login that the address holds. */
export function ownAddress(url: string, ending: string): URL {
  const { username, password, searchParams } = new URL(url);
  const address = Object.assign(new URL(bareAddress(url, ending)), { username, password });
  const auth = searchParams.get('auth');
  if (auth) address.searchParams.set('auth', auth);
  return address;
}

/** Where a button sends its token. The server is told not to pass that on to the phones' push services. */
export const pressAddress = (url: string) => bareAddress(url, `${ANSWERS}?firebase=no`);

export const authorizationOf = ({ token }: PushSettings['ntfy']): Record<string, string> =>
  token ? { authorization: `Bearer ${token}` } : {};
