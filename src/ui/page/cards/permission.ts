import type { PermissionRequest, Rules } from '../../../core/answers.ts';
import { detailView } from '../detail.ts';
import { h, uniqueId } from '../dom.ts';
import { reveal } from '../reveal.ts';
import { type CardBody, type Controls, enterPresses, row, textField } from './controls.ts';
import { placeView } from './place.ts';

export function permissionBody(request: PermissionRequest, controls: Controls): CardBody {
  const { decide } = controls;
  const reason = textField('Reason', 'Reason to deny (optional)');
  reason.classList.add('reply');
  const deny = decide('Deny', () => ({ type: 'deny', reason: reason.value.trim() || undefined }), { look: 'danger' });
  enterPresses(reason, deny);
  return {
    content: [
      ...request.warnings.map((warning) => h('p', { class: 'warning' }, h('strong', {}, 'Warning: '), reveal(warning))),
      placeView(request),
      ...detailView(request.detail),
      request.pattern && h('p', { class: 'hint' }, 'Matches your pattern ', h('code', {}, reveal(request.pattern))),
      request.description && h('p', { class: 'hint' }, 'The agent says: ', reveal(request.description)),
      row(
        decide('Allow', () => ({ type: 'allow', scope: 'once' }), { look: 'primary', approves: true }),
        request.forSession &&
          decide(request.forSession, () => ({ type: 'allow', scope: 'session' }), { approves: true }),
      ),
      row(reason, deny),
      ...request.always.map((rules, index) => always(rules, index, controls)),
    ],
  };
}

function always({ label, rules, file }: Rules, index: number, { decide }: Controls): HTMLElement {
  const what = uniqueId();
  const write = decide(label, () => ({ type: 'always', index }), { approves: true });
  write.setAttribute('aria-describedby', what);
  const listed = rules.flatMap((rule) => [' ', h('code', {}, reveal(rule))]);
  return h('div', { class: 'always' }, write, h('p', { id: what }, 'Adds', listed, ' to ', reveal(file)));
}
