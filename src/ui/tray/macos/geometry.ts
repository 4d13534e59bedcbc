// Cocoa counts upwards from the bottom left of the primary screen.
import type { Flash } from '../protocol.ts';
import type { NSRect } from './cocoa.ts';

export type Box = [x: number, y: number, width: number, height: number];

const MARGIN = 6;
const STROKE = 6;

export const contains = ({ origin, size }: NSRect, { x, y }: NSRect['origin']): boolean =>
  x >= origin.x && x <= origin.x + size.width && y >= origin.y && y <= origin.y + size.height;

/** Under the icon, or at the top right while the icon has no place in this screen's menu bar. */
export function popoverBox(wanted: NSRect['size'], { origin, size }: NSRect, icon?: NSRect): Box {
  const width = Math.min(wanted.width, size.width - 2 * MARGIN);
  const height = Math.min(wanted.height, size.height - 2 * MARGIN);
  const rightmost = origin.x + size.width - MARGIN - width;
  const placed = icon && icon.origin.y > origin.y + size.height / 2;
  const x = placed ? icon.origin.x + (icon.size.width - width) / 2 : rightmost;
  // Over a full-screen application the visible area may include the menu bar's place.
  const top = Math.min(origin.y + size.height, placed ? icon.origin.y : Number.POSITIVE_INFINITY);
  const y = Math.max(origin.y, top - MARGIN - height);
  return [Math.round(Math.max(origin.x + MARGIN, Math.min(x, rightmost))), y, width, height];
}

/** Inside the window's edge, so that a window which fills the screen has a frame too. */
export function frameEdges({ x, y: top, width, height }: Flash['frame'], primaryHeight: number): Box[] {
  const y = primaryHeight - top - height;
  return [
    [x, y + height - STROKE, width, STROKE],
    [x, y, width, STROKE],
    [x, y, STROKE, height],
    [x + width - STROKE, y, STROKE, height],
  ];
}
