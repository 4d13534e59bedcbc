// What the page may ask for, and what each request does.
import { snoozeAll } from '../../../src/config/pause.ts';
import { MAX_ANSWER_LENGTH } from '../../../src/core/answers.ts';
import { MINUTE } from '../../../src/core/duration.ts';
import type { DeskEvent } from '../../../src/core/events.ts';
import { scheduleOf } from '../../../src/core/view.ts';
import { openLink } from '../../../src/desktop/open-page.ts';
import { errorMessage } from '../../../src/system/files.ts';
import type { PanelAction } from '../../../src/ui/panel-protocol.ts';
import { actionShape } from '../../../src/ui/panel-shapes.ts';
import type { Desk, DeskContext } from '../../desk/outlet.ts';
import { setToggle } from './toggles.ts';

export function parseAction(value: unknown): PanelAction {
  const { data } = actionShape.safeParse(value);
  if (!data) throw new Error(`That was not understood. A text can have ${MAX_ANSWER_LENGTH} characters at most.`);
  return data;
}

/** Rejects with a sentence for the person. */
export async function carryOut(desk: Desk, context: DeskContext, action: PanelAction): Promise<void> {
  if (action.do === 'toggle') return setToggle(context, action.id, action.on);
  if (action.do === 'snooze-all')
    return snoozeAll(context.paths, action.minutes && Date.now() + action.minutes * MINUTE);
  if (action.do === 'open-link') return openLink(action.address, { ...process.env, ...desk.board().desktop });
  if (action.do === 'discard') return desk.discard(action.id);
  const { session } = action;
  const record = (event: DeskEvent) => desk.act(session, { do: 'record', event });
  switch (action.do) {
    case 'answer':
      return answer(desk, context, action);
    case 'reply':
      return desk.act(session, { do: 'reply', id: action.id, text: action.text });
    case 'end':
      return desk.act(session, { do: 'end' });
    case 'clear':
      return record({ type: 'silenced' });
    case 'rename':
      return record({ type: 'renamed', name: action.name });
    case 'snooze': {
      const thresholds = scheduleOf(desk.board().sessions.get(session), context.config).length;
      return record({ type: 'snoozed', forMs: action.minutes * MINUTE, thresholds });
    }
    case 'jump': {
      const place = desk.board().sessions.get(session)?.place;
      if (!place) throw new Error('That session has ended.');
      return context.desktop.jump(place).catch((error: unknown) => {
        throw new Error(`The jump failed. ${errorMessage(error)}`);
      });
    }
  }
}

/** An Always can fail after its call was allowed. Its card is gone by then, and its page may be, so that is notified too. */
async function answer(
  desk: Desk,
  context: DeskContext,
  { id, session, prompt, answer }: PanelAction & { do: 'answer' },
) {
  const isOpen = () => desk.board().prompts.some((each) => each.id === prompt);
  const [wasOpen, place] = [isOpen(), desk.board().sessions.get(session)?.place];
  try {
    await desk.act(session, { do: 'answer', id, prompt, answer });
  } catch (error) {
    if (answer.type === 'always' && wasOpen && place) {
      const notice = { key: `${session} rule`, title: 'Always allow failed', body: errorMessage(error) };
      context.log('error', `always allow: ${notice.body}`, { session });
      if (!isOpen()) context.attempt('answer', () => context.desktop.notify(notice, place), session);
    }
    throw error;
  }
}
