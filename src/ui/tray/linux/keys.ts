// The facts for the key guards, and Enter and Esc. Of every other key, only the time of the last press is kept.
import type { FromHelper, InputFacts, Problem, View } from '../protocol.ts';
import { type Front, watchFront } from './front.ts';
import { load, nowMs } from './libraries.ts';
import { PROBLEMS } from './problems.ts';

const KEYS = { Return: 'enter', KP_Enter: 'enter', Escape: 'escape' } as const;
type KeyName = keyof typeof KEYS;
const NAMES = Object.keys(KEYS) as KeyName[];

/** How far apart the two reports of one press may arrive. */
const PAIR_MS = 1000;

/**
 * A press that we take arrives twice, in either order: from the grab, and as a raw event. A repeat comes only from
 * the grab, and a press with a modifier only as a raw event, so a key is reported when both halves are in.
 */
interface Press {
  name: KeyName;
  half: 'grab' | 'raw';
  at: number;
}

export function createKeys(send: (message: FromHelper) => void, setLack: (problem: Problem | undefined) => void) {
  const [Gdk, Keybinder] = [load('Gdk'), load('Keybinder')];
  const keymap = Gdk.Keymap.get_for_display(Gdk.Display.get_default());
  Keybinder.init();
  const held = new Set<KeyName>();
  let watcher: ReturnType<typeof watchFront> | undefined;
  let bound: KeyName[] = [];
  let front: Front = {};
  let typedAt = 0;
  let unpaired: Press | undefined;

  const facts = (): InputFacts => ({ ...front, typedAgoMs: Math.round(nowMs() - typedAt) });
  const report = () => send({ type: 'input', ...facts() });
  const nameOf = (code: number) =>
    NAMES.find((name) =>
      keymap.get_entries_for_keyval(Gdk.keyval_from_name(name))[1].some(({ keycode }) => keycode === code),
    );

  function pair(name: KeyName, half: Press['half']) {
    const [other, at] = [unpaired, nowMs()];
    if (other?.name === name && other.half !== half && at - other.at < PAIR_MS) {
      unpaired = undefined;
      send({ type: 'key', key: KEYS[name], ...facts() });
      typedAt = at;
      report();
    } else if (half === 'raw' || !held.has(name)) {
      if (other?.half === 'raw') typedAt = Math.max(typedAt, other.at);
      unpaired = { name, half, at };
    }
  }
  function free() {
    for (const name of bound) Keybinder.unbind(name);
    bound = [];
    unpaired = undefined;
  }
  function take() {
    // Keybinder also grabs each key with Caps Lock and Num Lock on.
    bound = NAMES.filter((name) => Keybinder.bind(name, () => pair(name, 'grab')));
    const taken = bound.includes('Return') && bound.includes('Escape');
    if (!taken) free();
    setLack(taken ? undefined : PROBLEMS.keysHeld);
  }

  return {
    set(mode: View['keys'], died: () => void) {
      if (mode !== 'take') free();
      else if (bound.length === 0) take();
      if (mode === 'off') {
        watcher?.stop();
        watcher = undefined;
      } else if (!watcher) {
        // Nothing is known of the time before, so the person may have typed just now.
        typedAt = nowMs();
        front = {};
        held.clear();
        watcher = watchFront((next) => {
          front = next;
          report();
        }, died);
        report();
      }
    },
    onRawKey(code: number, down: boolean) {
      if (!watcher) return;
      const name = nameOf(code);
      if (name) held[down ? 'add' : 'delete'](name);
      if (!down) return;
      if (name && bound.includes(name)) pair(name, 'raw');
      else {
        typedAt = nowMs();
        report();
      }
    },
  };
}
