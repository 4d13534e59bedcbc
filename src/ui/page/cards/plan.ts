import type { Request } from '../../../core/answers.ts';
import { h } from '../dom.ts';
import { markdown } from '../markdown.ts';
import { reveal } from '../reveal.ts';
import { scrollBox } from '../scroll-box.ts';
import { type CardBody, type Controls, enterPresses, row, textField } from './controls.ts';

export function planBody({ plan, modes, changed }: Extract<Request, { kind: 'plan' }>, { decide }: Controls): CardBody {
  const feedback = textField('Feedback', 'What should change?');
  feedback.classList.add('reply');
  const sendBack = decide('Send back', () => ({ type: 'deny', reason: feedback.value.trim() || undefined }));
  enterPresses(feedback, sendBack);
  const approvals = modes.map(({ id, label }, index) =>
    decide(label, () => ({ type: 'approve-plan', mode: id }), {
      look: index === 0 ? 'primary' : undefined,
      approves: true,
    }),
  );
  // The agent acts on the text as it was written, markup and all.
  const source = h('details', {}, h('summary', {}, 'Source'), h('pre', {}, reveal(plan)));
  return {
    content: [
      changed && h('p', { class: 'warning' }, 'This plan has changed since it was first shown. Read it again.'),
      scrollBox('Plan', 'prose', markdown(plan, reveal), source),
      row(approvals),
      row(feedback, sendBack),
    ],
  };
}
