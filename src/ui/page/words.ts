import type { Prompt } from '../../core/view.ts';
import type { PanelSession, PanelState } from '../panel-protocol.ts';

export function duration(milliseconds: number): string {
  const minutes = Math.round(milliseconds / 60_000);
  if (milliseconds < 60_000) return 'under a minute';
  if (minutes < 60) return `${minutes} min`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h` : `${Math.floor(minutes / (24 * 60))} days`;
}

export const ago = (since: number, now: number): string =>
  now - since < 60_000 ? 'just now' : `${duration(now - since)} ago`;

export const dotted = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' · ');

export const nameOf = (prompt: Prompt, session?: PanelSession): string => session?.name || prompt.agent || 'A script';

export function whoWants(prompt: Prompt, { sessions }: PanelState): string {
  const session = sessions.find(({ id }) => id === prompt.session);
  return `${nameOf(prompt, session)} ${headline(prompt)}`;
}

export const isChangedPlan = ({ request }: Prompt): boolean => request.kind === 'plan' && request.changed === true;

const STATES = { waiting: 'Waiting', working: 'Working', idle: 'Idle', finished: 'Finished', failed: 'Failed' };

export function stateWords({ state, tool, thinking }: PanelSession): string {
  if (state === 'working' && tool) return `Using ${tool}`;
  return state === 'working' && thinking ? 'Thinking' : STATES[state];
}

export function headline({ request }: Prompt): string {
  switch (request.kind) {
    case 'permission':
      return request.detail.type === 'patch' ? 'wants to edit files' : `wants to use ${request.tool}`;
    case 'choice':
      return request.questions.length > 1 ? `has ${request.questions.length} questions` : 'has a question';
    case 'plan':
      return 'has a plan';
    case 'ask':
      return 'asks';
    case 'message':
      return request.finished ? 'has finished' : 'asks';
  }
}
