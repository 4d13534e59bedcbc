import type { MenuItem, View } from '../protocol.ts';
import { cocoa, guarded, keep, listener, uptime } from './bridge.ts';
import type { NSEvent, NSMenuItem, NSWindow } from './cocoa.ts';
import { contains } from './geometry.ts';
import { iconMenu } from './menus.ts';
import { send } from './pipe.ts';

const VARIABLE_LENGTH = -1;
const [IMAGE_ONLY, IMAGE_LEFT] = [1, 2];
const [LEFT_MOUSE_UP, RIGHT_MOUSE_UP] = [2, 4];
const CONTROL = 1 << 18;
const ECHO_SECONDS = 0.3;

export interface Icon {
  show(view: View): void;
  window(): NSWindow;
}

const asksForMenu = (event: NSEvent) =>
  !event.isNil() && (Number(event.type) === RIGHT_MOUSE_UP || (Number(event.modifierFlags) & CONTROL) !== 0);

export function createIcon(onMenuOpen: (open: boolean) => void): Icon {
  const item = keep(cocoa.NSStatusBar.systemStatusBar.statusItemWithLength(VARIABLE_LENGTH));
  const { button } = item;
  let entries: MenuItem[] = [];
  const target = listener('Icon', {
    'clicked:'() {
      if (!asksForMenu(cocoa.NSApplication.sharedApplication.currentEvent)) return send({ type: 'icon-clicked' });
      openMenu();
    },
    'chosen:': (sender: NSMenuItem) => send({ type: 'menu', id: sender.representedObject.js ?? '' }),
  });
  let busyUntil = 0;
  function openMenu() {
    // Before macOS 27 one click can come by both ways, the second while the menu is open or as it closes.
    if (uptime() < busyUntil) return;
    busyUntil = Number.POSITIVE_INFINITY;
    onMenuOpen(true);
    // Returns when the menu closes. A menu set on the item would open at a left click too.
    item.popUpStatusItemMenu(iconMenu(entries, target));
    onMenuOpen(false);
    busyUntil = uptime() + ECHO_SECONDS;
  }
  // macOS 27 sends the button no right click. It is seen as one in another application.
  const onRightClick = keep(
    guarded(() => {
      const { window } = button;
      if (!window.isNil() && contains(window.frame, cocoa.NSEvent.mouseLocation)) openMenu();
    }),
  );
  keep(cocoa.NSEvent.addGlobalMonitorForEventsMatchingMaskHandler(1 << RIGHT_MOUSE_UP, onRightClick));
  button.setTarget(target);
  button.setAction('clicked:');
  button.sendActionOn((1 << LEFT_MOUSE_UP) | (1 << RIGHT_MOUSE_UP));

  return {
    window: () => button.window,
    show({ waiting, isCutOff, paused, title, menu }) {
      entries = menu;
      const symbol = paused ? 'bell.slash' : waiting ? 'bell.fill' : 'bell';
      button.setImage(cocoa.NSImage.imageWithSystemSymbolNameAccessibilityDescription(cocoa(symbol), cocoa(title)));
      const count = `${waiting || ''}${isCutOff ? '!' : ''}`;
      button.setTitle(cocoa(count));
      button.setImagePosition(count ? IMAGE_LEFT : IMAGE_ONLY);
      button.setAppearsDisabled(paused);
      button.setToolTip(cocoa(title));
      button.setAccessibilityLabel(cocoa(title));
    },
  };
}
