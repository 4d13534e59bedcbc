import type { Colour } from '../../core/place.ts';

/** The origin is the top left. Coordinates can be negative. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

const TOP_ROW: Colour[] = ['red', 'green', 'blue'];
const BOTTOM_ROW: Colour[] = ['orange', 'purple', 'yellow'];
/** A maximised window leaves room for a dock and a menu bar. */
const FILLS = { width: 0.9, height: 0.8 };

/** The slot that holds the window's centre on its own monitor. None for a window that fills it, or is on none. */
export function slotColour(frame: Rect, monitors: Rect[]): Colour | undefined {
  const x = frame.x + frame.width / 2;
  const y = frame.y + frame.height / 2;
  const monitor = monitors.find((m) => x >= m.x && x < m.x + m.width && y >= m.y && y < m.y + m.height);
  if (!monitor) return undefined;
  if (frame.width >= monitor.width * FILLS.width && frame.height >= monitor.height * FILLS.height) return undefined;
  const tall = frame.height * 3 > monitor.height * 2;
  const row = tall || y - monitor.y < monitor.height / 2 ? TOP_ROW : BOTTOM_ROW;
  return row[Math.floor(((x - monitor.x) * 3) / monitor.width)];
}
