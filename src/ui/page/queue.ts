// Shows one prompt, until the person leaves it. If it ends first, a notice keeps its place until they move on.
import type { Prompt } from '../../core/view.ts';
import type { PanelState, PopoverReport } from '../panel-protocol.ts';
import { forgetAim, isAimingBelow } from './aim.ts';
import { type Card, createCard } from './cards/card.ts';
import type { Act } from './connection.ts';
import { button, h, setText } from './dom.ts';
import { NO_STATE } from './no-state.ts';
import { createEmptyNotice, createEndedNotice, type Ended, replaces, successorOf } from './notice.ts';
import type { UnsentWords } from './unsent.ts';

type Stage =
  /** `isOffering` once a prompt has come that would have moved what the person was about to press. */
  | { is: 'empty'; isOffering?: boolean }
  /** `wasSeen` is false while the page has been out of sight ever since the card came. */
  | { is: 'card'; card: Card; wasSeen: boolean }
  | ({ is: 'ended'; notice: ReturnType<typeof createEndedNotice> } & Ended);

interface Events {
  /** Gets the words of a card that has gone, or the error of its answer if no notice has shown that. */
  keep(words: UnsentWords): void;
  onChange(): void;
}

/** `first` is shown in place of the head. */
export function createQueue(act: Act, first: string | undefined, { keep, onChange }: Events) {
  const cards = new Map<string, Card>();
  let state = NO_STATE;
  let stage: Stage = { is: 'empty' };

  const count = h('span', { class: 'hint' });
  const stepper = h(
    'nav',
    { class: 'stepper', 'aria-label': 'Queue', hidden: true },
    count,
    button('‹', () => step(-1), { 'aria-label': 'Previous prompt' }),
    button('›', () => step(1), { 'aria-label': 'Next prompt' }),
  );
  const empty = createEmptyNotice(moveOn);
  const element = h('section', { class: 'queue', 'aria-label': 'Prompt', tabindex: -1 });

  const shown = () => (stage.is === 'card' ? stage.card : undefined);
  const find = (id?: string) => state.prompts.find((prompt) => prompt.id === id);
  const position = () => state.prompts.findIndex(({ id }) => id === shown()?.prompt.id);

  function step(by: number): void {
    goTo(state.prompts.at(position() < 0 ? Math.min(by, 0) : (position() + by) % state.prompts.length));
  }

  function moveOn(): void {
    goTo(successorOf(state, stage.is === 'ended' ? stage.prompt : undefined));
  }

  /** Leaves what is on show. The words on a notice go into a plan's new card, or else among those not sent. */
  function goTo(prompt: Prompt | undefined): void {
    const left = stage;
    const card = prompt && (cards.get(prompt.id) ?? createCard(prompt, act, update));
    if (card) cards.set(card.prompt.id, card);
    stage = card ? { is: 'card', card, wasSeen: !document.hidden } : { is: 'empty' };
    render();
    if (left.is === 'ended' && left.words.text) {
      if (card && replaces(card.prompt, left.prompt)) card.addToReply(left.words.text);
      else keep({ ...left.words, hasFailed: false });
    }
    onChange();
  }

  /** A card whose answer is on its way stays until it is known whether that arrived. */
  function dropEnded(): void {
    for (const [id, card] of cards) {
      if (find(id) || card.isSending()) continue;
      cards.delete(id);
      const words = card.leftOver();
      const isOnShow = card === shown();
      const isInSight = stage.is === 'card' && stage.wasSeen && element.isConnected && !element.hidden;
      if (isOnShow && isInSight && !card.isAnswered()) {
        const ended = { prompt: card.prompt, words };
        const notice = createEndedNotice(ended, card.title(), card.element.offsetHeight, moveOn);
        stage = { is: 'ended', notice, ...ended };
        continue;
      }
      if (isOnShow) stage = { is: 'empty' };
      if (words.text || words.hasFailed) keep(words);
    }
  }

  function update(next = state): void {
    const isFirst = state === NO_STATE;
    state = next;
    dropEnded();
    if (stage.is === 'empty' && !isFirst)
      stage.isOffering = state.prompts.length > 0 && (stage.isOffering || isAimingBelow(element));
    if (stage.is === 'empty' && !stage.isOffering) goTo((isFirst && find(first)) || state.prompts[0]);
    else render();
    onChange();
  }

  function place(content: HTMLElement): void {
    if (content === element.firstChild) return;
    // The keyboard keeps its place, on something that no key presses.
    const hadFocus = element.contains(document.activeElement);
    element.replaceChildren(content);
    startAfresh();
    if (hadFocus) element.focus({ preventScroll: true });
    // A prompt is read from its top, unless the person is busy further down.
    if (stage.is !== 'empty' && (hadFocus || document.activeElement === document.body)) scrollTo(0, 0);
  }

  function render(): void {
    const { prompts, sessions } = state;
    const at = position();
    stepper.hidden = at < 0 || prompts.length < 2;
    setText(count, at === 0 ? `${prompts.length - 1} more` : `${at + 1} of ${prompts.length}`);
    if (stage.is === 'card') {
      const prompt = prompts[at];
      const session = sessions.find(({ id }) => id === prompt?.session);
      if (prompt) stage.card.update(prompt, session, Date.now());
      place(stage.card.element);
      return;
    }
    const notice = stage.is === 'ended' ? stage.notice : empty;
    notice.update(state);
    place(notice.element);
  }

  function startAfresh(): void {
    forgetAim();
    shown()?.holdBack();
  }

  // The click that brings a window forward must not land on a prompt that came while it was hidden.
  document.addEventListener('visibilitychange', () => {
    if (stage.is === 'card' && !document.hidden) stage.wasSeen = true;
    startAfresh();
  });

  return {
    element,
    stepper,
    update,
    shown: () => ({ card: shown(), ended: stage.is === 'ended' ? stage.prompt.id : undefined }),
    answer(): PopoverReport['answer'] {
      const all = [...cards.values()];
      if (all.some((card) => card.isSending())) return 'sending';
      return shown()?.hasFailed() || (stage.is === 'ended' && stage.words.hasFailed) ? 'failed' : undefined;
    },
    /** What is typed in any card or kept on a notice. */
    drafts: (): UnsentWords[] => [
      ...[...cards.values()].map((card) => card.leftOver()),
      ...(stage.is === 'ended' ? [stage.words] : []),
    ],
    /** For a queue that goes out of sight, which is a way of moving on from a notice. */
    leave(): void {
      if (stage.is === 'ended') goTo(undefined);
    },
    /** For a queue that was out of sight. `prompt` takes the place of the one on show. */
    bringBack(prompt?: string): void {
      goTo(find(prompt) ?? shown()?.prompt ?? state.prompts[0]);
      startAfresh();
    },
    /** Whether the card on show, or its notice, has this text, and so shows what became of it. */
    hasSent: (session: string, text: string): boolean =>
      stage.is === 'ended'
        ? stage.words.session === session && stage.words.text === text.trim()
        : shown()?.prompt.session === session && shown()?.hasSent(text) === true,
    /** Shows the session's prompt, with `text` in its box. */
    reuse(session: string, text: string): void {
      const target = find(replyTarget(state, session));
      if (!target) return;
      goTo(target);
      shown()?.addToReply(text);
    },
  };
}

/** The id of the session's prompt that takes words: a reply, feedback on a plan or a reason to deny. */
export function replyTarget({ prompts }: PanelState, session: string): string | undefined {
  return prompts.find(
    (prompt) => prompt.session === session && prompt.request.kind !== 'choice' && prompt.route?.via !== 'none',
  )?.id;
}
