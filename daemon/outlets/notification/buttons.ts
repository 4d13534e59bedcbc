import type { Answer } from '../../../src/core/answers.ts';
import type { Place } from '../../../src/core/place.ts';
import type { Notice } from '../../../src/desktop/types.ts';
import { errorMessage } from '../../../src/system/files.ts';
import type { Desk } from '../../answers/desk.ts';
import type { Context } from '../../context.ts';
import { approvableText } from './approvable.ts';

interface Buttons {
  /** Changes when the notification has to be posted again. */
  version: string;
  notice: Partial<Notice>;
}

export type ButtonsFor = (session: string, news: string, place: Place) => Buttons;

/** What a notification offers for a piece of news. */
export function createButtons(context: Context, desk: Desk, openPanel: (place: Place) => Promise<void>): ButtonsFor {
  return (session, news, place) => {
    const prompt = desk.queue(session).find((each) => each.news === news)?.prompt;
    if (!prompt || prompt.route?.via === 'none') return { version: '', notice: {} };
    const { id, request } = prompt;
    const open = () => context.attempt('panel', () => openPanel(place), session);
    const complain = (error: unknown) =>
      context.desktop.notify(
        { key: `${session} unsent`, title: 'Not delivered', body: errorMessage(error), onClick: open },
        place,
      );
    const give = (answer: Answer) => context.attempt('answer', () => desk.answer(id, answer).catch(complain), session);
    const line = approvableText(request, context.paths.home);
    if (line)
      return {
        version: id,
        notice: { body: line, approve: { id, run: () => give({ type: 'allow', scope: 'once' }) } },
      };
    const takesText = request.kind === 'ask' || request.kind === 'message';
    const reply = { open, send: takesText ? (text: string) => give({ type: 'text', text }) : undefined };
    // There is nowhere to answer a `nudge ask` in the session's window.
    return { version: id, notice: request.kind === 'ask' ? { reply, onClick: open } : { reply } };
  };
}
