import type { Lacks, View } from '../protocol.ts';
import { createFlasher } from './flash.ts';
import { createHotKeys } from './hot-keys.ts';
import { createIcon } from './icon.ts';
import { createInput } from './input.ts';
import { receive, send } from './pipe.ts';
import { createPopover } from './popover.ts';

const REPORT = 'Please report this, with your version of macOS.';
const FAILURES = {
  icon: { what: 'The menu bar icon cannot be shown', fix: REPORT },
  flash: { what: 'A frame cannot be drawn round a window', fix: REPORT },
  keys: {
    what: 'Enter and Esc cannot be taken',
    fix: 'Quit any application that uses Enter or Esc alone as a global shortcut, or answer by clicking.',
  },
};

/** Joins the parts to the daemon. One that fails is reported, and the others carry on. */
export function startHelper(): void {
  const lacks: Lacks = {};
  let reported: string | undefined;
  function reportLacks() {
    if (JSON.stringify(lacks) === reported) return;
    reported = JSON.stringify(lacks);
    send({ type: 'ready', lacks });
  }
  function attempt<T>(part: keyof typeof FAILURES, action: () => T): T | undefined {
    try {
      const result = action();
      delete lacks[part];
      return result;
    } catch (error) {
      const { what, fix } = FAILURES[part];
      lacks[part] = { detail: `${what}: ${error instanceof Error ? error.message : error}.`, fix };
      return undefined;
    }
  }

  let mode: View['keys'] = 'off';
  const hasKeyboard = { menu: false, popover: false };
  /** Our own menu and page need Enter and Esc, while the application in front stays the same. */
  function applyKeys() {
    if (!keys) return;
    if (mode === 'take' && !hasKeyboard.menu && !hasKeyboard.popover) attempt('keys', () => keys.take(true));
    else keys.take(false);
    reportLacks();
  }
  const onKeyboard = (holder: keyof typeof hasKeyboard) => (held: boolean) => {
    hasKeyboard[holder] = held;
    applyKeys();
  };

  const keys = attempt('keys', () => {
    const input = createInput();
    const take = createHotKeys((key, pressedAt) => send({ type: 'key', key, ...input.before(pressedAt) }));
    return { watch: input.watch, take };
  });
  const icon = attempt('icon', () => createIcon(onKeyboard('menu')));
  const flash = createFlasher();
  const showPopover = createPopover(() => {
    const window = icon?.window();
    return window?.isNil() ? undefined : window;
  }, onKeyboard('popover'));

  reportLacks();
  receive((message) => {
    if (message.type === 'flash') attempt('flash', () => flash(message));
    if (message.type === 'view') {
      mode = message.keys;
      if (icon) attempt('icon', () => icon.show(message));
      showPopover(message.popover);
      keys?.watch(mode !== 'off');
      applyKeys();
    }
    reportLacks();
  });
}
