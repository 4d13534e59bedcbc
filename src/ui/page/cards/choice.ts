import type { Question } from '../../../core/answers.ts';
import { needsAim } from '../aim.ts';
import { h, uniqueId } from '../dom.ts';
import { reveal } from '../reveal.ts';
import { type CardBody, type Controls, row, textField } from './controls.ts';

export function choiceBody(questions: Question[], { decide }: Controls): CardBody {
  const views = questions.map(questionView);
  const submit = decide(
    'Submit',
    () => {
      const choices = views.map((view) => view.chosen());
      return choices.every((chosen) => chosen.length > 0) ? { type: 'choices', choices } : undefined;
    },
    { look: 'primary' },
  );
  const hint = questions.length > 1 && h('p', { class: 'hint' }, 'Answer every question first.');
  return { content: [...views.map((view) => view.element), row(hint, submit)] };
}

function questionView({ text, header, options, multiple }: Question) {
  const name = uniqueId();
  const own = textField('Your own answer', multiple ? 'Add your own answer' : 'Or your own answer');
  const rows = options.map(({ label, description }) => {
    const input = h('input', { type: multiple ? 'checkbox' : 'radio', name, value: label });
    const words = h(
      'span',
      {},
      h('strong', {}, reveal(label)),
      ' ',
      description && h('span', { class: 'hint' }, reveal(description)),
    );
    return { label, input, element: needsAim(h('label', { class: 'option' }, input, words)) };
  });
  const picked = () => rows.filter(({ input }) => input.checked).map(({ label }) => label);

  if (!multiple) {
    // One answer only: the later of an option and typed words counts, and words that lost stay in their box.
    own.addEventListener('input', () => {
      own.classList.remove('unused');
      if (own.value.trim()) for (const { input } of rows) input.checked = false;
    });
    for (const { input } of rows) input.addEventListener('input', () => own.classList.add('unused'));
  }

  const legend = h(
    'legend',
    {},
    header && h('span', { class: 'tag' }, reveal(header)),
    ' ',
    reveal(text),
    multiple && h('span', { class: 'hint' }, ' Choose any.'),
  );
  return {
    element: h(
      'fieldset',
      {},
      legend,
      rows.map(({ element }) => element),
      own,
    ),
    chosen: () => [...picked(), own.value.trim()].filter(Boolean).slice(0, multiple ? undefined : 1),
  };
}
