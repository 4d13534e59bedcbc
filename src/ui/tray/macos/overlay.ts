import { cocoa } from './bridge.ts';
import type { NSPanel } from './cocoa.ts';
import type { Box } from './geometry.ts';

const NON_ACTIVATING = 1 << 7;
const BUFFERED = 2;
const STATUS_LEVEL = 25;
const [ALL_SPACES, OUT_OF_WINDOW_CYCLE, BESIDE_FULL_SCREEN] = [1 << 0, 1 << 6, 1 << 8];

/** A panel above other applications' windows, on every Space, that leaves the application in front where it is. */
export function overlay(box: Box, style = 0): NSPanel {
  const frame = cocoa.NSMakeRect(...box);
  const panel = cocoa.NSPanel.alloc.initWithContentRectStyleMaskBackingDefer(
    frame,
    style | NON_ACTIVATING,
    BUFFERED,
    false,
  );
  panel.setLevel(STATUS_LEVEL);
  panel.setCollectionBehavior(ALL_SPACES | OUT_OF_WINDOW_CYCLE | BESIDE_FULL_SCREEN);
  panel.setHidesOnDeactivate(false);
  // The bridge owns it, and would release it a second time.
  panel.setReleasedWhenClosed(false);
  return panel;
}
