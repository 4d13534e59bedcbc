import { isMidTurn } from '../../core/standing.ts';
import type { Kit } from '../kit.ts';
import { readActivity } from './registry.ts';
import { interruptedSince } from './transcript.ts';

export const probeClaude: Kit['probe'] = (session, depth) => {
  const { id, origin, waits } = session;
  const transcript = depth === 'thorough' && origin.transcript;
  // The person's Esc ends the main thread's turn. A background subagent goes on.
  const exposed = waits.filter((wait) => isMidTurn(wait, session) && !('subagent' in wait && wait.subagent));
  const interrupted = exposed.filter(({ at }) => transcript && interruptedSince(transcript, at));
  return { activity: readActivity(id, origin), interrupted: interrupted.map((wait) => wait.id) };
};
