import type { View } from '../protocol.ts';
import { cocoa, guarded, keep, listener } from './bridge.ts';
import type { Id, NSPanel, NSWindow } from './cocoa.ts';
import { type Box, contains, popoverBox } from './geometry.ts';
import { overlay } from './overlay.ts';
import { send } from './pipe.ts';
import { createWebViews } from './web-view.ts';

type Page = NonNullable<View['popover']>;

const [TITLED, FULL_SIZE_CONTENT] = [1 << 0, 1 << 15];
const TITLE_HIDDEN = 1;
/** Left, right and other. Watching clicks needs no permission. */
const ANY_MOUSE_DOWN = (1 << 1) | (1 << 3) | (1 << 25);

export function createPopover(iconWindow: () => NSWindow | undefined, onKeyboard: (held: boolean) => void) {
  let shown: { url: string; panel: NSPanel; monitor: Id } | undefined;
  const webViews = createWebViews(fail);
  const delegate = listener('Popover', {
    'windowDidBecomeKey:': () => onKeyboard(true),
    'windowDidResignKey:': () => onKeyboard(false),
  });
  const onClick = keep(
    guarded(() => {
      // Where another process draws the menu bar, a click on the icon arrives here too.
      const icon = iconWindow();
      if (!icon || !contains(icon.frame, cocoa.NSEvent.mouseLocation)) send({ type: 'clicked-outside' });
    }),
  );

  function place(page: Page): Box {
    const icon = iconWindow();
    // A hidden menu bar's icon is on no screen.
    const screen = icon && !icon.screen.isNil() ? icon.screen : cocoa.NSScreen.mainScreen;
    if (screen.isNil()) throw new Error('No display is connected.');
    return popoverBox(page, screen.visibleFrame, icon?.frame);
  }

  function open(page: Page) {
    // A panel with no title bar cannot take the keyboard, so it has one that is not drawn.
    const panel = overlay(place(page), TITLED | FULL_SIZE_CONTENT);
    panel.setTitle(cocoa('voice-nudge'));
    panel.setTitleVisibility(TITLE_HIDDEN);
    panel.setTitlebarAppearsTransparent(true);
    panel.setMovable(false);
    panel.setDelegate(delegate);
    const monitor = cocoa.NSEvent.addGlobalMonitorForEventsMatchingMaskHandler(ANY_MOUSE_DOWN, onClick);
    shown = { url: page.url, panel, monitor };
    webViews.open(page.url, panel);
    void panel.orderFrontRegardless;
  }

  function close() {
    if (!shown) return;
    const { panel, monitor } = shown;
    shown = undefined;
    cocoa.NSEvent.removeMonitor(monitor);
    webViews.close();
    panel.setDelegate(cocoa());
    void panel.close;
    onKeyboard(false);
  }

  function fail(detail: string) {
    close();
    send({ type: 'popover-failed', detail });
  }

  return (page: Page | undefined): void => {
    if (page?.url !== shown?.url) close();
    if (!page) return;
    try {
      if (shown) shown.panel.setFrameDisplay(cocoa.NSMakeRect(...place(page)), true);
      else open(page);
    } catch (error) {
      fail(String(error));
    }
  };
}
