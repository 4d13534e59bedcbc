import { ownWords } from '../../src/config/language.ts';
import { labelOf } from '../../src/core/news.ts';
import { type Alert, alertsOn, type Desk, type DeskContext, type Outlet } from '../desk/outlet.ts';

/** A line in the border of a tmux pane that is in view. The pane is on the session's machine, so its host draws it. */
export function banner(desk: Desk, context: DeskContext): Outlet {
  const { attempt } = context;
  let shown = new Map<string, Alert>();
  return {
    id: 'banner',
    show(board) {
      const words = ownWords(context.config);
      const wanted = alertsOn(board, 'banner');
      for (const id of shown.keys()) if (!wanted.has(id)) attempt('alert', () => desk.act(id, { do: 'banner' }), id);
      for (const [id, { news }] of wanted) {
        if (shown.get(id)?.news.id !== news.id)
          desk.act(id, { do: 'banner', label: labelOf(news, words) }).catch(() => desk.decline(id, 'banner'));
      }
      shown = wanted;
    },
  };
}
