// Starts, moves and ends the popover's process. The address goes to it by pipe, where no other user can read it.
import type { View } from '../protocol.ts';
import { GLib, load } from './libraries.ts';
import { type ChildProgram, startChild } from './lines.ts';
import { place } from './placement.ts';
import type { FromPopover, ToPopover } from './popover-window.ts';

export const POPOVER_ARGUMENT = 'popover';

interface Open {
  child: ChildProgram;
  url: string;
  area?: Gi.Rectangle;
  shown: boolean;
  hasKeyboard: boolean;
}

export function createPopover(on: { failed(detail: string): void; keyboardMoved(): void }) {
  const display = load('Gdk').Display.get_default();
  let open: Open | undefined;

  function close() {
    open?.child.stop();
    open = undefined;
  }
  function fail(detail: string) {
    close();
    on.keyboardMoved();
    on.failed(detail);
  }
  function hear(line: string) {
    // WebKit's processes share this pipe.
    if (!open || !line.startsWith('{"type"')) return;
    const message: FromPopover = JSON.parse(line);
    if (message.type === 'failed') fail(message.detail);
    else if (message.type === 'shown') open.shown = true;
    else {
      open.hasKeyboard = message.held;
      on.keyboardMoved();
    }
  }
  function start(url: string): Open {
    const command = [GLib.file_read_link('/proc/self/exe'), imports.system.programPath, POPOVER_ARGUMENT];
    const child = startChild(command, hear, () => fail("The popover's process died."));
    return { child, url, shown: false, hasKeyboard: false };
  }

  return {
    show(wanted: View['popover'], icon?: Gi.Rectangle) {
      if (wanted?.url !== open?.url) close();
      if (!wanted) return;
      const monitor = icon ? display.get_monitor_at_point(icon.x, icon.y) : display.get_primary_monitor();
      open ??= start(wanted.url);
      open.area = place(wanted, (monitor ?? display.get_monitor(0)).get_workarea(), icon);
      open.child.tell({ url: open.url, area: open.area } satisfies ToPopover);
    },
    isOpen: () => open !== undefined,
    /** While it is on screen. */
    area: () => (open?.shown ? open.area : undefined),
    hasKeyboard: () => open?.hasKeyboard ?? false,
  };
}
