// What a card's parts share: its draft, and the one way in which it is decided.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Answer } from '../../../core/answers.ts';
import { forgetAim } from '../controls/aim.ts';
import { isLive, isVisible } from '../model/board.ts';
import { changeDraft, type Draft, drafts, enteredIn, type Slot } from '../model/drafts.ts';
import { send } from '../model/sendings.ts';

/** How long a card that has just appeared takes no decision, for a pointer or a key that was already on its way. */
const INERT_MS = 600;

export interface Answering {
  slot: Slot;
  draft?: Draft;
  edit(change: Partial<Draft>): void;
  /** No decision is taken now. */
  isOff: boolean;
  /** `label` is that of the button. An answer that would leave out words of the draft waits in `question`. */
  decide(label: string, answer: Answer): void;
  question?: { label: string; proceed(): void; cancel(): void };
}

function wordsIn(answer: Answer): string[] {
  if (answer.type === 'text') return [answer.text];
  if (answer.type === 'choices') return answer.choices.flat();
  return answer.type === 'deny' && answer.reason ? [answer.reason] : [];
}

const leavesOut = (answer: Answer, draft?: Draft) =>
  enteredIn(draft).some((words) => !wordsIn(answer).some((sent) => sent.trim() === words.trim()));

/** The click that brings a window forward must not land on a prompt that came while it was hidden. */
function useInert(prompt: string | undefined): boolean {
  const showing = `${prompt} ${isVisible.value}`;
  const [ready, setReady] = useState<string>();
  useLayoutEffect(() => {
    forgetAim();
    setReady(undefined);
    const timer = setTimeout(() => setReady(showing), INERT_MS);
    return () => clearTimeout(timer);
  }, [showing]);
  return prompt !== undefined && ready !== showing;
}

/** Without `prompt`, only a text can be sent, as a reply to the session. */
export function useAnswering(slot: Slot, prompt?: string): Answering {
  const { session } = slot;
  const draft = drafts.value.get(slot.key);
  const isOff = useInert(prompt) || !isLive.value || draft?.sending !== undefined;
  const [asked, ask] = useState<{ label: string; answer: Answer; prompt?: string }>();

  function submit(answer: Answer): void {
    ask(undefined);
    if (prompt) void send(slot, { do: 'answer', session, prompt, answer });
    else if (answer.type === 'text') void send(slot, { do: 'reply', session, text: answer.text });
  }

  const isAsking = asked !== undefined && asked.prompt === prompt && !isOff;
  return {
    slot,
    draft,
    isOff,
    edit(change) {
      ask(undefined);
      changeDraft(slot, { ...change, failure: undefined, copiedAt: undefined });
    },
    decide(label, answer) {
      if (isOff) return;
      if (leavesOut(answer, draft)) ask({ label, answer, prompt });
      else submit(answer);
    },
    question: isAsking
      ? { label: asked.label, proceed: () => submit(asked.answer), cancel: () => ask(undefined) }
      : undefined,
  };
}
