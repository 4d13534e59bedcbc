// Sessions on other machines, as a desk knows them.

/** A link's name is spoken, typed and part of an id. */
export const isLinkName = (name: unknown): name is string =>
  typeof name === 'string' && /^[\p{L}\p{N}][\p{L}\p{N}._-]{0,39}$/u.test(name);

/** No session's own id has a slash, so a remote can pass for neither this machine nor another link. */
export const remoteId = (link: string, id: string) => `${link}/${id}`;

/** `link` is absent for an id of this machine. */
export function splitId(id: string): { link?: string; id: string } {
  const slash = id.indexOf('/');
  return slash < 0 ? { id } : { link: id.slice(0, slash), id: id.slice(slash + 1) };
}

export interface LinkStatus {
  name: string;
  /** `connecting` lasts only until the first attempt has ended. */
  state: 'connecting' | 'up' | 'down';
  since: number;
  /** Why it is down, in a sentence for the person. */
  reason?: string;
  /** That of voice-nudge on the other side, once it has told. */
  version?: string;
}

/** "box is down", or "2 links are down". Undefined while every link is up. */
export function linkTrouble(links: Pick<LinkStatus, 'name' | 'state'>[]): string | undefined {
  const [down, connecting] = ['down', 'connecting'].map((wanted) => links.filter(({ state }) => state === wanted));
  const [first, ...others] = (down?.length ? down : connecting) ?? [];
  return first && `${others.length > 0 ? `${others.length + 1} links are` : `${first.name} is`} ${first.state}`;
}
