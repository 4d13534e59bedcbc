import type { Toggle } from '../panel-protocol.ts';
import type { Act } from './connection.ts';
import { h, keyedList, setText, type Widget } from './dom.ts';
import { problemLine } from './problem.ts';

export function createToggles(act: Act): Widget<Toggle[]> {
  const list = h('ul', { class: 'list' });
  const problem = problemLine();
  const fill = keyedList(list, ({ id }: Toggle): Widget<Toggle> => {
    let known = false;
    let saving = false;
    const input = h('input', { type: 'checkbox', role: 'switch' });
    const words = h('span');
    input.addEventListener('change', async () => {
      saving = true;
      if (!(await problem.attempt(act({ do: 'toggle', id, on: input.checked })))) input.checked = known;
      saving = false;
    });
    return {
      element: h('li', {}, h('label', { class: 'toggle' }, words, input)),
      update({ label, on }) {
        setText(words, label);
        if (!saving || on !== known) input.checked = on;
        known = on;
      },
    };
  });
  const element = h(
    'section',
    { class: 'group', 'aria-label': 'Settings' },
    h('h2', {}, 'Settings'),
    list,
    problem.element,
  );
  return {
    element,
    update(toggles) {
      fill(toggles);
      element.hidden = toggles.length === 0;
    },
  };
}
