import type { Toggle } from '../../panel-protocol.ts';
import { perform } from '../controls/action.ts';
import { Back } from '../controls/back.tsx';
import { SnoozeLengths } from '../controls/snooze.tsx';
import { Snoozed } from '../controls/time.tsx';
import { board, isLive } from '../model/board.ts';

export function Settings() {
  const { toggles = [], snoozedUntil } = board.value ?? {};
  return (
    <section class="card settings" aria-label="Settings" tabIndex={-1}>
      <div class="tools">
        <Back />
      </div>
      <h2>Settings</h2>
      <div>
        {toggles.map((toggle) => (
          <Switch key={toggle.id} {...toggle} />
        ))}
      </div>
      <h3>
        Snooze every session <Snoozed until={snoozedUntil} />
      </h3>
      <SnoozeLengths isSnoozed={snoozedUntil !== undefined} />
    </section>
  );
}

/** It moves only when the daemon says that the setting has changed. */
function Switch({ id, label, on }: Toggle) {
  return (
    <button
      type="button"
      class="toggle"
      role="switch"
      aria-checked={on}
      aria-disabled={!isLive.value}
      onClick={() => isLive.value && perform({ do: 'toggle', id, on: !on })}
    >
      {label}
    </button>
  );
}
