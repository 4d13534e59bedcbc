// The icon and its menu: in a StatusNotifier tray where the desktop has one, and otherwise in an XEmbed tray.
import type { FromHelper, MenuItem, Problem, View } from '../protocol.ts';
import { drawIcon, ICON_SIZE } from './icon-image.ts';
import { Gio, GLib, installedVersion, load } from './libraries.ts';
import { PROBLEMS } from './problems.ts';

/** How long a tray has to take the icon in. */
const EMBED_MS = 1500;

type Look = Pick<View, 'waiting' | 'isCutOff' | 'paused' | 'title' | 'menu'>;

function menuWidget(item: MenuItem, choose: (id: string) => void): Gi.Widget {
  const Gtk = load('Gtk');
  if ('separator' in item) return new Gtk.SeparatorMenuItem();
  const text = { label: item.label, use_underline: false };
  const widget =
    item.checked === undefined ? new Gtk.MenuItem(text) : new Gtk.CheckMenuItem({ ...text, active: item.checked });
  widget.connect('activate', () => choose(item.id));
  return widget;
}

/** A StatusNotifier tray reads the image from a file, and reads it again only when the name changes. */
function createIndicator(menu: Gi.Menu) {
  const { Indicator, IndicatorCategory, IndicatorStatus } = load('AyatanaAppIndicator3');
  const indicator = Indicator.new('voice-nudge', '', IndicatorCategory.APPLICATION_STATUS);
  const folder = GLib.dir_make_tmp('voice-nudge-icons-XXXXXX');
  const files = new Set<string>();
  indicator.set_menu(menu);
  return {
    show(look: Look, active: boolean) {
      const file = `${folder}/${look.paused ? 'paused' : 'waiting'}-${Math.min(look.waiting, 10)}${look.isCutOff ? '-cut-off' : ''}.png`;
      if (!files.has(file)) drawIcon(look).writeToPNG(file);
      files.add(file);
      indicator.set_icon_full(file, look.title);
      indicator.set_title(look.title);
      indicator.set_status(active ? IndicatorStatus.ACTIVE : IndicatorStatus.PASSIVE);
    },
    dispose() {
      for (const file of files) GLib.unlink(file);
      GLib.rmdir(folder);
    },
  };
}

export function createIcon(send: (message: FromHelper) => void, setLack: (problem: Problem | undefined) => void) {
  const [Gdk, Gtk] = [load('Gdk'), load('Gtk')];
  const menu = new Gtk.Menu();
  const embedded = new Gtk.StatusIcon({ visible: false });
  let indicator: ReturnType<typeof createIndicator> | undefined;
  let hasWatcher = false;
  let look: Look = { waiting: 0, paused: false, title: 'voice-nudge', menu: [] };
  let timer: Gi.Timer | undefined;

  function fillMenu() {
    for (const widget of menu.get_children()) widget.destroy();
    for (const item of look.menu) {
      const widget = menuWidget(item, (id) => {
        send({ type: 'menu', id });
        // GTK flips a toggle by itself, but only a view may.
        setTimeout(fillMenu, 0);
      });
      widget.show();
      menu.append(widget);
    }
  }
  function draw() {
    embedded.set_from_pixbuf(Gdk.pixbuf_get_from_surface(drawIcon(look), 0, 0, ICON_SIZE, ICON_SIZE));
    embedded.set_title(look.title);
    embedded.set_tooltip_text(look.title);
    indicator?.show(look, hasWatcher);
  }
  function checkShown() {
    clearTimeout(timer);
    if ((hasWatcher && indicator) || embedded.is_embedded()) setLack(undefined);
    else timer = setTimeout(() => setLack(hasWatcher ? PROBLEMS.indicator : PROBLEMS.tray), EMBED_MS);
  }
  const onWatcher = (present: boolean) => () => {
    hasWatcher = present;
    if (present && installedVersion('AyatanaAppIndicator3')) indicator ??= createIndicator(menu);
    draw();
    embedded.visible = !(present && indicator);
    checkShown();
  };

  embedded.connect('activate', () => send({ type: 'icon-clicked' }));
  embedded.connect('popup-menu', () => menu.popup_at_pointer(null));
  embedded.connect('notify::embedded', checkShown);
  Gio.bus_watch_name(Gio.BusType.SESSION, 'org.kde.StatusNotifierWatcher', 0, onWatcher(true), onWatcher(false));

  return {
    show(next: Look) {
      const last = look;
      look = {
        waiting: next.waiting,
        isCutOff: next.isCutOff,
        paused: next.paused,
        title: next.title,
        menu: next.menu,
      };
      if (JSON.stringify(look.menu) !== JSON.stringify(last.menu)) fillMenu();
      if (look.waiting !== last.waiting || look.paused !== last.paused || look.title !== last.title) draw();
    },
    /** Only an XEmbed tray tells. */
    area(): Gi.Rectangle | undefined {
      if (!embedded.visible || !embedded.is_embedded()) return undefined;
      const [known, , { x, y, width, height }] = embedded.get_geometry();
      return known ? { x, y, width, height } : undefined;
    },
    dispose: () => indicator?.dispose(),
  };
}
