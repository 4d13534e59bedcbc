// The buttons that a push may have for a prompt. None decides anything that the push does not show.
import type { Answer, Question } from '../../../src/core/answers.ts';
import type { OwnWords } from '../../../src/core/phrase.ts';
import type { News, Prompt } from '../../../src/core/view.ts';
import { isYesOrNo } from '../../../src/core/yes-or-no.ts';
import { displayable, isShownWhole } from '../../../src/desktop/notice-text.ts';
import { approvableText } from '../notification/approvable.ts';

export interface ButtonSet {
  prompt: string;
  /** What the push has to say for these buttons, in place of the news's text. */
  text?: string;
  buttons: { label: string; answer: Answer }[];
}

/** ntfy takes no more. */
const MOST_BUTTONS = 3;
/** With a title and the buttons, this fits the 4,000 bytes of a phone's push service. */
const MAX_TEXT_BYTES = 1200;
/** A phone cuts a button's words short, so options that are longer are numbered. */
const MAX_LABEL_LENGTH = 12;

const isInView = (text: string) =>
  Buffer.byteLength(text) <= MAX_TEXT_BYTES && displayable(text) === text && isShownWhole(text);

/** `machine` is always named, because several may share a topic. */
export function buttonSetFor(prompt: Prompt, news: News, machine: string, { screen }: OwnWords): ButtonSet | undefined {
  const { id, request, route } = prompt;
  switch (request.kind) {
    case 'permission': {
      const text = approvableText(request, { home: '', host: machine }, screen.place);
      const allow = { label: screen.phone.allow, answer: { type: 'allow', scope: 'once' } } as const;
      const deny = { label: screen.phone.deny, answer: { type: 'deny' } } as const;
      return { prompt: id, text, buttons: text ? [allow, deny] : [deny] };
    }
    case 'choice': {
      const [question, ...others] = request.questions;
      return question && others.length === 0 ? optionsOf(id, question) : undefined;
    }
    case 'ask':
      return yesAndNo(id, request.question);
    case 'message':
      // A note may stand for a message that asks more than it does.
      return route?.via === 'input' && !request.finished && isYesOrNo(request.text)
        ? yesAndNo(id, isInView(request.text) ? request.text : news.exactText)
        : undefined;
    case 'plan':
      return undefined;
  }
}

/** Every option is listed, also one for which no button is left. */
function optionsOf(prompt: string, { text: asked, options, multiple }: Question): ButtonSet | undefined {
  const lines = options.map(
    ({ label, description }, index) => `${index + 1}. ${label}${description ? `: ${description}` : ''}`,
  );
  const text = [asked, ...lines].join('\n');
  if (multiple || options.length === 0 || !isInView(text)) return undefined;
  const buttons = options.slice(0, MOST_BUTTONS).map(({ label }, index) => ({
    label: label.trim() && label.length <= MAX_LABEL_LENGTH ? label : `${index + 1}. ${label}`,
    answer: { type: 'choices' as const, choices: [[label]] },
  }));
  return { prompt, text, buttons };
}

function yesAndNo(prompt: string, text: string): ButtonSet | undefined {
  if (!isInView(text) || !isYesOrNo(text)) return undefined;
  return { prompt, text, buttons: ['Yes', 'No'].map((label) => ({ label, answer: { type: 'text', text: label } })) };
}
