import type { PanelSession } from '../panel-protocol.ts';
import type { Act } from './connection.ts';
import { button, h, keyedList, setText, uniqueId, type Widget } from './dom.ts';
import { problemLine } from './problem.ts';
import { dotted, duration, stateWords } from './words.ts';

const SNOOZE_MINUTES = 15;

interface Picker {
  open(session: string): void;
  openId(): string | undefined;
}

export function createSessions(act: Act, picker: Picker) {
  const list = h('ul', { class: 'list' });
  const none = h('p', { class: 'hint' }, 'No session is running.');
  const fill = keyedList(list, (session: PanelSession) => sessionRow(session.id, act, picker));
  return {
    element: h('section', { class: 'group', 'aria-label': 'Sessions' }, h('h2', {}, 'Sessions'), list, none),
    focus(session: string): void {
      [...list.querySelectorAll<HTMLElement>('.pick')].find(({ dataset }) => dataset.session === session)?.focus();
    },
    update(sessions: PanelSession[]): void {
      fill(sessions);
      list.hidden = sessions.length === 0;
      none.hidden = sessions.length > 0;
    },
  };
}

function sessionRow(session: string, act: Act, picker: Picker): Widget<PanelSession> {
  let snoozed = false;
  const problem = problemLine();
  const id = uniqueId();
  const name = h('span', { class: 'name', id });
  const pick = button('', () => picker.open(session), {
    class: 'pick',
    title: 'Show the conversation',
    'data-session': session,
  });
  pick.append(name);
  const state = h('span', { class: 'state' });
  const about = h('span');
  const need = h('p', { class: 'need' });
  const attributes = { class: 'quiet', 'aria-describedby': id };
  const jump = button('Jump', () => void problem.attempt(act({ do: 'jump', session })), attributes);
  const snooze = button(
    'Snooze',
    () => void problem.attempt(act({ do: 'snooze', session, minutes: snoozed ? 0 : SNOOZE_MINUTES })),
    attributes,
  );
  const element = h(
    'li',
    { class: 'session' },
    h('p', { class: 'title' }, pick),
    h('div', { class: 'buttons' }, jump, snooze),
    h('p', { class: 'hint' }, state, ' ', about),
    need,
    problem.element,
  );
  return {
    element,
    update(current) {
      const now = Date.now();
      const snoozeLeft = (current.snoozedUntil ?? 0) - now;
      const elapsed = now - (current.since ?? now);
      snoozed = snoozeLeft > 0;
      element.dataset.colour = current.colour ?? '';
      state.dataset.state = current.state;
      pick.setAttribute('aria-current', String(picker.openId() === session));
      setText(name, current.name);
      setText(state, stateWords(current));
      setText(need, current.waitingFor ?? '');
      setText(
        about,
        dotted(
          current.colour,
          current.agent,
          current.project !== current.name && current.project,
          current.qualifier,
          elapsed >= 60_000 && duration(elapsed),
          snoozed && `snoozed for ${duration(snoozeLeft)}`,
        ),
      );
      setText(snooze, snoozed ? 'End snooze' : 'Snooze');
      snooze.title = snoozed ? '' : `Stay quiet for ${SNOOZE_MINUTES} minutes`;
    },
  };
}
