import type { Answer } from '../../../src/core/answers.ts';
import type { Prompt } from '../../../src/core/view.ts';
import type { Notice } from '../../../src/desktop/types.ts';
import { approvableText, type Machine } from './approvable.ts';

interface Actions {
  give(answer: Answer): void;
  openPanel(): void;
}

/** What a notification offers for a prompt. */
export function buttonsFor(
  { id, request }: Prompt,
  machine: Machine,
  placeWords: string,
  { give, openPanel }: Actions,
): Partial<Notice> {
  const body = approvableText(request, machine, placeWords);
  if (body) return { body, approve: { id, run: () => give({ type: 'allow', scope: 'once' }) } };
  const takesText = request.kind === 'ask' || request.kind === 'message';
  const reply = { open: openPanel, send: takesText ? (text: string) => give({ type: 'text', text }) : undefined };
  // There is nowhere to answer a `nudge ask` in the session's window, so a click opens the panel.
  return request.kind === 'ask' ? { reply, onClick: openPanel } : { reply };
}
