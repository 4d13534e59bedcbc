import type { Flash } from '../protocol.ts';
import { cocoa, listener, startTimer } from './bridge.ts';
import type { NSPanel, NSTimer } from './cocoa.ts';
import { frameEdges } from './geometry.ts';
import { overlay } from './overlay.ts';

/** A frame is four plain panels: drawing one would take a CGColor, which the bridge handles badly. */
export function createFlasher(): (flash: Flash) => void {
  const showing = new Map<string, NSPanel[]>();
  let flashes = 0;
  const remover = listener('Flash', {
    'tick:'(timer: NSTimer) {
      const label = timer.userInfo.js ?? '';
      for (const panel of showing.get(label) ?? []) void panel.close;
      showing.delete(label);
    },
  });

  return ({ frame, colour, durationMs }) => {
    const primary = cocoa.NSScreen.screens.firstObject;
    if (primary.isNil()) return;
    const channel = (at: number) => Number.parseInt(colour.slice(at, at + 2), 16) / 255;
    const fill = cocoa.NSColor.colorWithSRGBRedGreenBlueAlpha(channel(1), channel(3), channel(5), 1);
    const panels = frameEdges(frame, primary.frame.size.height).map((edge) => {
      const panel = overlay(edge);
      panel.setBackgroundColor(fill);
      panel.setHasShadow(false);
      panel.setIgnoresMouseEvents(true);
      return panel;
    });
    const label = String(++flashes);
    showing.set(label, panels);
    startTimer(remover, durationMs / 1000, { label });
    for (const panel of panels) void panel.orderFrontRegardless;
  };
}
