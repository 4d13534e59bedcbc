// Which machine a session is on, and what cannot be known of it while its link is down.
import { computed } from '@preact/signals';
import { splitId } from '../../../core/remote.ts';
import { board } from './board.ts';

export const cutLinks = computed(() => board.value?.links.filter(({ state }) => state !== 'up') ?? []);

/** Undefined while the session's machine can be reached. */
export function whyCutOff(session: string): string | undefined {
  const { link } = splitId(session);
  const isCut = cutLinks.value.some(({ name }) => name === link);
  return isCut ? `The link to ${link} is down, so nothing can be seen or sent there until it is back.` : undefined;
}
