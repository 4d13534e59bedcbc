// What can be done to a session from its conversation. Rename and End each open a row of their own.
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PanelSession } from '../../panel-protocol.ts';
import { perform } from '../controls/action.ts';
import { Back } from '../controls/back.tsx';
import { Button } from '../controls/button.tsx';
import { isComposing } from '../controls/keys.ts';
import { Jump } from '../controls/session-parts.tsx';
import { Snooze } from '../controls/snooze.tsx';

interface RowProps {
  session: PanelSession;
  close(): void;
}

/** `session` is undefined once it has ended. */
export function Manage({ session }: { session?: PanelSession }) {
  const [open, setOpen] = useState<'rename' | 'end'>();
  const whole = useRef<HTMLDivElement>(null);
  const close = () => {
    whole.current?.querySelector<HTMLElement>('[aria-expanded="true"]')?.focus();
    setOpen(undefined);
  };
  useLayoutEffect(() => whole.current?.querySelector<HTMLElement>('[data-first]')?.focus(), [open]);
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || !open || isComposing(event)) return;
    event.preventDefault();
    close();
  }
  const opener = (row: typeof open, label: string) => (
    <Button look="quiet" aria-expanded={open === row} onPress={() => setOpen(row)}>
      {label}
    </Button>
  );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the Esc of the controls inside it
    <div ref={whole} class="manage" onKeyDown={onKeyDown}>
      <div class="tools">
        <Back />
        {session && (
          <>
            <Jump session={session.id} shortcut="g" />
            <Snooze session={session.id} isSnoozed={session.snoozedUntil !== undefined} shortcut="s" />
            {opener('rename', 'Rename')}
            {!session.whyNotEnd && opener('end', 'End…')}
          </>
        )}
      </div>
      {session && open === 'rename' && <Rename session={session} close={close} />}
      {session && open === 'end' && !session.whyNotEnd && <End session={session} close={close} />}
    </div>
  );
}

function Rename({ session, close }: RowProps) {
  const [name, setName] = useState(session.name);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => field.current?.select(), []);
  const save = async () => (await perform({ do: 'rename', session: session.id, name })) && close();
  return (
    <div class="row">
      <input
        ref={field}
        type="text"
        aria-label="Name"
        placeholder="Empty for its own title"
        data-first
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && !isComposing(event) && save()}
      />
      <Button onPress={save}>Save</Button>
      <Button onPress={close}>Cancel</Button>
    </div>
  );
}

function End({ session, close }: RowProps) {
  const words = useId();
  function end(): void {
    close();
    void perform({ do: 'end', session: session.id });
  }
  return (
    <div class="row">
      <p id={words} class="hint">
        End this session? Work in progress stops.
      </p>
      <Button look="danger" isAimed onPress={end}>
        End session
      </Button>
      <Button data-first aria-describedby={words} onPress={close}>
        Cancel
      </Button>
    </div>
  );
}
