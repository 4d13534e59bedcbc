// One prompt. Its card is built once and lives as long as the prompt does, and so does all that is typed in it.
import type { Request } from '../../../core/answers.ts';
import type { Prompt } from '../../../core/view.ts';
import type { PanelSession } from '../../panel-protocol.ts';
import { noteShift } from '../aim.ts';
import type { Act } from '../connection.ts';
import { button, h, setText, uniqueId } from '../dom.ts';
import { asWritten, markdown } from '../markdown.ts';
import { problemLine } from '../problem.ts';
import { reveal } from '../reveal.ts';
import type { UnsentWords } from '../unsent.ts';
import { ago, dotted, duration, headline, nameOf } from '../words.ts';
import { choiceBody } from './choice.ts';
import { type CardBody, type Controls, createControls } from './controls.ts';
import { messageBody } from './message.ts';
import { permissionBody } from './permission.ts';
import { planBody } from './plan.ts';

export type Card = ReturnType<typeof createCard>;

function bodyOf(request: Request, controls: Controls, jump: () => void): CardBody {
  switch (request.kind) {
    case 'permission':
      return permissionBody(request, controls);
    case 'choice':
      return choiceBody(request.questions, controls);
    case 'plan':
      return planBody(request, controls);
    case 'ask':
      return messageBody(asWritten(request.question), controls, jump);
    case 'message':
      return messageBody(markdown(request.text), controls, jump);
  }
}

/** `onSettled` is called once it is known whether an answer arrived. */
export function createCard(prompt: Prompt, act: Act, onSettled: () => void) {
  const problem = problemLine();
  const progress = h('span', { role: 'status' });
  let status: 'open' | 'sending' | 'answered' = 'open';
  let sentDraft = '';
  let failure = '';
  const controls = createControls(async (answer) => {
    sentDraft = draft();
    status = 'sending';
    failure = '';
    setText(progress, 'Sending…');
    status = (await problem.attempt(act({ do: 'answer', session: prompt.session, prompt: prompt.id, answer })))
      ? 'answered'
      : 'open';
    if (status === 'open') failure = problem.element.textContent ?? '';
    setText(progress, '');
    onSettled();
  }, entered);
  const jump = () => void problem.attempt(act({ do: 'jump', session: prompt.session }));
  const body = bodyOf(prompt.request, controls, jump);

  const id = uniqueId();
  const name = h('span', { class: 'name' });
  const about = h('p', { class: 'hint' });
  const expiry = h('span');
  const goTo = button('Go to session', jump, { class: 'quiet' });
  const dismiss = controls.decide('Dismiss', () => ({ type: 'dismiss' }), { look: 'quiet' });
  dismiss.title = prompt.request.kind === 'ask' ? 'Cancels the question' : 'Leaves it for the terminal';
  const title = h('h2', { id }, name, ' ', reveal(headline(prompt)));
  const header = h('header', {}, title, about);
  const element = h(
    'article',
    { class: 'card', 'aria-labelledby': id },
    header,
    body.content,
    controls.question.element,
    problem.element,
    h('footer', {}, h('p', { class: 'hint' }, progress, ' ', expiry), goTo, dismiss),
  );
  element.addEventListener('input', controls.refresh);
  element.addEventListener('input', controls.question.close);

  function entered(): string[] {
    const fields = element.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>('textarea, input:checked');
    return [...fields].map((field) => (field.type === 'textarea' ? field.value.trim() : field.value)).filter(Boolean);
  }
  const draft = () => entered().join('\n');
  /** Words that went with an answer, or that the person dropped for one, are no longer the card's to keep. */
  const unsent = () => (status !== 'open' && draft() === sentDraft ? '' : draft());

  return {
    prompt,
    element,
    hasSent: (text: string) => sentDraft === text.trim(),
    holdBack: controls.holdBack,
    title: () => title.textContent ?? '',
    isSending: () => status === 'sending',
    isAnswered: () => status === 'answered',
    hasFailed: () => failure !== '',
    /** Whether the person has begun to answer. */
    inUse: () => draft() !== '' || element.querySelector('textarea:focus') !== null,
    /** The words that have gone nowhere, and why, should the prompt end now. */
    leftOver: (): UnsentWords => ({
      session: prompt.session,
      name: name.textContent ?? '',
      text: unsent(),
      reason: failure || 'The prompt ended first.',
      hasFailed: failure !== '',
    }),
    addToReply(text: string): void {
      const reply = element.querySelector<HTMLTextAreaElement>('.reply');
      if (!reply) return;
      if (!reply.value.includes(text)) reply.value = reply.value ? `${reply.value}\n${text}` : text;
      reply.hidden = false;
      reply.dispatchEvent(new Event('input', { bubbles: true }));
      reply.focus();
    },
    update(current: Prompt, session: PanelSession | undefined, now: number): void {
      const headerHeight = header.offsetHeight;
      element.dataset.colour = session?.colour ?? '';
      setText(name, nameOf(current, session));
      const project = session?.project !== session?.name && session?.project;
      setText(
        about,
        dotted(
          session?.colour && `${session.colour} window`,
          current.agent,
          project,
          session?.qualifier,
          ago(current.since, now),
        ),
      );
      setText(expiry, current.expiresAt === undefined ? '' : `Expires in ${duration(current.expiresAt - now)}`);
      goTo.hidden = !session || current.route?.via === 'none';
      body.update?.(current);
      controls.refresh();
      if (header.offsetHeight !== headerHeight) noteShift();
    },
  };
}
