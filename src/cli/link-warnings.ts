import { linkTrouble } from '../core/remote.ts';
import type { KnownLink } from './remotes.ts';
import { clockTime } from './story.ts';

/** "The link to box is down since 09:14:07, so its sessions are not known here. The connection was refused." */
export function tellLink(link: KnownLink, now: number, effect = 'its sessions are not known here'): string {
  const { name, state, since, reason = '' } = link;
  const trouble =
    state === 'down' && since ? `${name} has been down since ${clockTime(since, now)}` : linkTrouble([link]);
  return `The link to ${trouble}, so ${effect}. ${reason}`.trim();
}

export const linkWarnings = (links: KnownLink[], now: number) =>
  links.filter(({ state }) => state !== 'up').map((link) => tellLink(link, now));

export const nobodyWaits = (links: KnownLink[]) =>
  `No session is waiting${linkTrouble(links) ? ' on the machines that can be reached' : ''}.`;
