import { button, h, setText } from '../dom.ts';
import { scrollBox } from '../scroll-box.ts';
import { type CardBody, type Controls, enterPresses, row, textField } from './controls.ts';

/** A turn's last message, or the question of a `nudge ask`. */
export function messageBody(text: HTMLElement, { decide }: Controls, jump: () => void): CardBody {
  let reachable = true;
  const reply = textField('Reply', 'Reply', 2);
  reply.classList.add('reply');
  const send = decide(
    'Send',
    () => (reachable && reply.value.trim() ? { type: 'text', text: reply.value } : undefined),
    { look: 'primary' },
  );
  enterPresses(reply, send);
  const jumpInstead = button('Jump', jump, { class: 'primary' });
  const way = h('p', { class: 'hint' });
  return {
    content: [scrollBox('Message', 'prose', text), reply, row(way, send, jumpInstead)],
    update({ request, route }) {
      const description = route && route.via !== 'none' ? route.note : undefined;
      reachable = request.kind === 'ask' || description !== undefined;
      // A route can close while someone types. Their words stay in view.
      reply.hidden = !reachable && reply.value === '';
      send.hidden = !reachable;
      jumpInstead.hidden = reachable;
      setText(
        way,
        description ?? (reachable ? 'Goes to the command that asked.' : 'A reply cannot reach this session from here.'),
      );
    },
  };
}
