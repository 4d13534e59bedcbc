// The controls that decide a prompt, and the lines that say how that went.
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { Answer } from '../../../core/answers.ts';
import { reveal } from '../content/reveal.tsx';
import { withCode } from '../content/with-code.tsx';
import { Button, type ButtonProps } from '../controls/button.tsx';
import { TextBox } from '../controls/text-box.tsx';
import { isLive } from '../model/board.ts';
import type { Answering } from './answering.ts';

export interface CardPart {
  answering: Answering;
}

/** `answer` is undefined while the button has nothing to send. */
export function Decide(props: CardPart & { label: string; answer?: Answer } & Omit<ButtonProps, 'onPress'>) {
  const { answering, label, answer, ...rest } = props;
  return (
    <Button
      isAimed
      isOff={answering.isOff || !answer}
      onPress={() => answer && answering.decide(label, answer)}
      {...rest}
    >
      <span>{reveal(label)}</span>
    </Button>
  );
}

/** A box for the reason, with the button that refuses. */
export function Refuse(props: CardPart & { label: string; boxLabel: string; placeholder: string }) {
  const { answering, label, boxLabel, placeholder } = props;
  const text = answering.draft?.text ?? '';
  const answer = { type: 'deny', reason: text.trim() || undefined } as const;
  return (
    <div class="row refuse">
      <TextBox
        label={boxLabel}
        placeholder={placeholder}
        shortcut="r"
        value={text}
        readOnly={answering.draft?.sending !== undefined}
        onText={(typed) => answering.edit({ text: typed })}
        onEnter={() => answering.decide(label, answer)}
      />
      <Decide answering={answering} label={label} answer={answer} look="danger" />
    </div>
  );
}

export function Progress({ answering: { slot, draft, question } }: CardPart) {
  const isForEarlier = draft?.about !== undefined && slot.about !== undefined && draft.about !== slot.about;
  const sending = isLive.value ? 'Sending…' : 'Sent, and not confirmed yet. This will tell when the daemon is back.';
  return (
    <>
      {question && <LeftOut {...question} />}
      <p class="problem" role="alert">
        {draft?.failure && !isForEarlier ? withCode(draft.failure.reason) : undefined}
      </p>
      <p class="hint progress" role="status">
        {draft?.sending ? sending : isForEarlier ? 'You wrote this for an earlier message.' : undefined}
      </p>
    </>
  );
}

function LeftOut({ label, proceed, cancel }: NonNullable<Answering['question']>) {
  const id = useId();
  const whole = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => whole.current?.querySelector('button')?.focus(), []);
  const leaving = (then: () => void) => () => {
    whole.current?.closest<HTMLElement>('[tabindex="-1"]')?.focus({ preventScroll: true });
    then();
  };
  return (
    <fieldset ref={whole} class="left-out warning" aria-label="Unsent words">
      <p id={id}>
        <strong>{label}</strong> does not send all that you entered here.
      </p>
      <div class="row">
        <Button aria-describedby={id} onPress={leaving(cancel)}>
          Go back
        </Button>
        <Button isAimed onPress={leaving(proceed)}>
          Drop my words and go on
        </Button>
      </div>
    </fieldset>
  );
}
