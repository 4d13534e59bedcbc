// What the files show of a sending whose end this daemon has not seen.
import { hasHeard, type SendingOutcome } from '../../src/core/kept.ts';
import { readHandover } from '../../src/link/handover.ts';
import { readSession } from '../../src/store/store.ts';
import { listFolder, modifiedAt, removeFile } from '../../src/system/files.ts';
import type { Paths } from '../../src/system/paths.ts';
import type { Held } from './holds.ts';

const NOT_SENT = { is: 'not-sent', reason: 'The daemon stopped before it had passed this on.' } as const;
const UNCONFIRMED = {
  is: 'unconfirmed',
  reason: 'The daemon stopped while this was on its way. Look at the session before you send it again.',
} as const;
const MOST_HANDOVERS = 200;

/** `holds` are the session's. */
export function trace(paths: Paths, session: string, sending: string, holds: Held[]): SendingOutcome {
  const handover = readHandover(paths, sending);
  switch (handover?.to) {
    case undefined:
      return NOT_SENT;
    case 'session':
      return { is: 'delivered' };
    case 'hold':
      // A process that has had an answer does not ask again.
      return holds.some(({ about, state }) => about === handover.about && state === 'open') ? NOT_SENT : UNCONFIRMED;
    case 'input': {
      const { reply } = readSession(paths, session);
      return hasHeard(reply.heard, handover.words, handover.at) ? { is: 'delivered' } : UNCONFIRMED;
    }
  }
}

export function removeOldHandovers({ handovers }: Paths): void {
  const files = listFolder(handovers).map((name) => `${handovers}/${name}`);
  if (files.length <= MOST_HANDOVERS) return;
  const dated = files.map((file) => ({ file, at: modifiedAt(file) })).sort((a, b) => b.at - a.at);
  for (const { file } of dated.slice(MOST_HANDOVERS)) removeFile(file);
}
