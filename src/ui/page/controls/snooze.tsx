import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isLive } from '../model/board.ts';
import { perform } from './action.ts';
import { Button, type ButtonProps } from './button.tsx';
import { Icon } from './icon.tsx';

const LENGTHS = { '5 min': 5, '15 min': 15, '1 hour': 60, '4 hours': 240 };

interface Choices {
  /** Absent for every session. */
  session?: string;
  isSnoozed: boolean;
  onChosen?(): void;
}

export function SnoozeLengths({ session, isSnoozed, onChosen }: Choices) {
  const lengths = Object.entries({ ...LENGTHS, ...(isSnoozed && { 'End snooze': 0 }) });
  const choose = (minutes: number) => {
    onChosen?.();
    return perform(session ? { do: 'snooze', session, minutes } : { do: 'snooze-all', minutes });
  };
  return (
    <fieldset class="lengths" aria-label={session ? 'Snooze for' : 'Snooze every session for'}>
      {lengths.map(([label, minutes]) => (
        <Button key={label} isAimed isOff={!isLive.value} onPress={() => choose(minutes)}>
          {label}
        </Button>
      ))}
    </fieldset>
  );
}

/** A button that opens a row of lengths under the row of buttons that it stands in. */
export function Snooze({ session, isSnoozed, ...rest }: Choices & Omit<ButtonProps, 'onPress'>) {
  const [isOpen, setOpen] = useState(false);
  const whole = useRef<HTMLDivElement>(null);
  const buttons = () => whole.current?.querySelectorAll('button') ?? [];
  function close(): void {
    setOpen(false);
    buttons()[0]?.focus();
  }
  useLayoutEffect(() => {
    if (isOpen) buttons()[1]?.focus();
  }, [isOpen]);
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !isOpen) return;
    event.preventDefault();
    close();
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the Esc of the buttons inside it
    <div ref={whole} class="snooze" onKeyDown={onKeyDown}>
      <Button look="quiet" aria-expanded={isOpen} title="Snooze" onPress={() => setOpen(!isOpen)} {...rest}>
        <Icon name="snooze" />
        <span class="label">Snooze</span>
      </Button>
      {isOpen && <SnoozeLengths session={session} isSnoozed={isSnoozed} onChosen={close} />}
    </div>
  );
}
