// Where the popover goes.
const MARGIN = 8;

export const contains = (area: Gi.Rectangle | undefined, x: number, y: number): boolean =>
  area !== undefined && x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;

/** By the icon, or at the top right when its place is unknown, and never past the work area. */
export function place(size: { width: number; height: number }, work: Gi.Rectangle, icon?: Gi.Rectangle): Gi.Rectangle {
  const width = Math.min(size.width, work.width - 2 * MARGIN);
  const height = Math.min(size.height, work.height - 2 * MARGIN);
  const [left, right] = [work.x + MARGIN, work.x + work.width - width - MARGIN];
  const [top, bottom] = [work.y + MARGIN, work.y + work.height - height - MARGIN];
  if (!icon) return { x: right, y: top, width, height };
  const x = Math.round(icon.x + (icon.width - width) / 2);
  const y = icon.y < work.y + work.height / 2 ? icon.y + icon.height + MARGIN : icon.y - height - MARGIN;
  return { x: Math.max(left, Math.min(x, right)), y: Math.max(top, Math.min(y, bottom)), width, height };
}
