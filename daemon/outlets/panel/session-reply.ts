// A reply to a session as such, whether or not it has a prompt in the queue.
import { ownInputOf } from '../../../src/agents/kits.ts';
import { isPaused } from '../../../src/config/pause.ts';
import { sessionSettings } from '../../../src/config/session-settings.ts';
import { isDialog, type Session } from '../../../src/store/session.ts';
import { errorMessage } from '../../../src/system/files.ts';
import type { PanelPrompt, PanelSession } from '../../../src/ui/panel-protocol.ts';
import type { Desk } from '../../answers/desk.ts';
import type { Context } from '../../context.ts';

type Way = NonNullable<PanelSession['reply']>;

const closed = (reason: string): Way => ({ open: false, note: reason });
const open = (description: string): Way => ({ open: true, note: `Your reply is ${description}.` });

/** Only a message has a route, so this is never a dialog. */
const messageAmong = (prompts: PanelPrompt[], id: string) =>
  prompts.find(({ session, route }) => session === id && route && route.via !== 'none');

export function replyWay({ config, paths }: Context, session: Session, prompts: PanelPrompt[], isBusy: boolean): Way {
  const { origin, waits } = session;
  if (isPaused(paths)) return closed('Replies are off while everything is paused.');
  if (!sessionSettings(config, paths, origin?.env ?? {}).reply) return closed('"Reply from here" is switched off.');
  if (waits.some(isDialog)) return closed('It has a prompt open. Answer that first.');
  const route = messageAmong(prompts, session.id)?.route;
  if (route && route.via !== 'none') return open(route.description);
  const input = ownInputOf(session);
  if (!input) return closed('A reply cannot reach this session from here.');
  return isBusy ? closed('It is working. Send this when its turn ends.') : open(input.description);
}

/** Like the desk, it keeps the text of a reply that fails on the session's record. */
export async function sendReply(context: Context, desk: Desk, session: Session, text: string, isBusy: boolean) {
  const { id } = session;
  const prompts = desk.queue(id).map(({ prompt }) => prompt);
  const way = replyWay(context, session, prompts, isBusy);
  const message = way.open && messageAmong(prompts, id);
  if (message) return desk.answer(message.id, { type: 'text', text });
  try {
    if (!way.open) throw new Error(way.note);
    await desk.send(session, text);
  } catch (error) {
    desk.keepUnsent(id, { text, reason: errorMessage(error) });
    throw error;
  }
}
