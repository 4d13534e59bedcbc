// A coloured frame: a window with a hole cut in it, so it needs no compositor, and with no area that takes clicks.
import type { Flash } from '../protocol.ts';
import { load } from './libraries.ts';

/** The band lies this far to each side of the edge, so that half still shows round a window that fills the screen. */
const REACH = 4;

export function flash({ frame, colour, durationMs }: Flash): void {
  const [Gdk, Gtk] = [load('Gdk'), load('Gtk')];
  // The frame is in pixels and GTK's units are scaled, by one factor for all of an X11 screen.
  const scale = Gdk.Display.get_default().get_monitor(0).get_scale_factor();
  const units = (pixels: number) => Math.round(pixels / scale);
  const [width, height] = [units(frame.width) + 2 * REACH, units(frame.height) + 2 * REACH];
  const channel = (at: number) => Number.parseInt(colour.slice(at, at + 2), 16) / 255;

  const band = new imports.cairo.Region();
  band.unionRectangle({ x: 0, y: 0, width, height });
  band.subtractRectangle({ x: 2 * REACH, y: 2 * REACH, width: width - 4 * REACH, height: height - 4 * REACH });

  const window = new Gtk.Window({ type: Gtk.WindowType.POPUP, title: 'voice-nudge frame', app_paintable: true });
  window.move(units(frame.x) - REACH, units(frame.y) - REACH);
  window.resize(width, height);
  window.shape_combine_region(band);
  window.input_shape_combine_region(new imports.cairo.Region());
  window.connect('draw', (_, pen: Gi.Context) => {
    pen.setSourceRGB(channel(1), channel(3), channel(5));
    pen.paint();
    pen.$dispose();
    return true;
  });
  window.show();
  setTimeout(() => window.destroy(), durationMs);
}
