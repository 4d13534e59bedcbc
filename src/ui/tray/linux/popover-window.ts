// The popover's own process. WebKit cannot be unloaded, so its memory comes back only when a process ends.
import { load } from './libraries.ts';
import { hearParent, tellParent } from './lines.ts';
import { createWebView } from './web-view.ts';

export type ToPopover = { url: string; area: Gi.Rectangle };
export type FromPopover = { type: 'shown' } | { type: 'keyboard'; held: boolean } | { type: 'failed'; detail: string };

const send: (message: FromPopover) => void = tellParent;

/**
 * The popover bypasses the window manager, which keeps it over full-screen windows and on every workspace, but also
 * keeps the keyboard from it. This managed window, one pixel hidden behind it, takes the focus on a click and passes
 * the keys on. Unlike a grab, that leaves Alt+Tab and the screen locker working.
 */
function createKeyboardHolder(popover: Gi.Window): Gi.Window {
  const holder = new (load('Gtk').Window)({
    title: 'voice-nudge',
    decorated: false,
    resizable: false,
    width_request: 1,
    height_request: 1,
    default_width: 1,
    default_height: 1,
    skip_taskbar_hint: true,
    skip_pager_hint: true,
  });
  holder.stick();
  holder.set_keep_above(true);
  holder.connect('delete-event', () => true);
  for (const signal of ['key-press-event', 'key-release-event', 'focus-in-event', 'focus-out-event']) {
    holder.connect(signal, (_, event: Gi.Event) => {
      if (signal.startsWith('focus')) send({ type: 'keyboard', held: signal === 'focus-in-event' });
      popover.event(event);
      return signal.startsWith('key');
    });
  }
  return holder;
}

export function runPopover(): void {
  const Gtk = load('Gtk');
  const window = new Gtk.Window({ type: Gtk.WindowType.POPUP, title: 'voice-nudge popover' });
  const holder = createKeyboardHolder(window);
  let view: Gi.WebView | undefined;
  let failed = false;
  let clickedAt = 0;
  // A window manager may deny a new window the focus just after typing, but grants it when asked.
  holder.connect('map-event', () => holder.present_with_time(clickedAt));

  function open(url: string): Gi.WebView {
    const opened = createWebView(url, {
      loaded() {
        if (failed) return;
        window.show_all();
        opened.grab_focus();
        send({ type: 'shown' });
      },
      failed(detail) {
        failed = true;
        send({ type: 'failed', detail });
      },
    });
    opened.connect('button-press-event', (_, event: Gi.Event) => {
      clickedAt = event.get_time();
      holder.present_with_time(clickedAt);
      return false;
    });
    window.add(opened);
    return opened;
  }

  hearParent<ToPopover>(({ url, area }) => {
    window.move(area.x, area.y);
    window.resize(area.width, area.height);
    holder.move(area.x + (area.width >> 1), area.y + (area.height >> 1));
    view = view ?? open(url);
  }, Gtk.main_quit);
  Gtk.main();
}
