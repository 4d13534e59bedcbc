// The icon: a filled disc with a light rim, which reads on a light bar and on a dark one.
import type { View } from '../protocol.ts';

export const ICON_SIZE = 64;
const MIDDLE = ICON_SIZE / 2;

export function drawIcon({ waiting, isCutOff, paused }: Pick<View, 'waiting' | 'isCutOff' | 'paused'>): Gi.Surface {
  const { cairo } = imports;
  const surface = new cairo.ImageSurface(cairo.Format.ARGB32, ICON_SIZE, ICON_SIZE);
  const pen = new cairo.Context(surface);
  pen.arc(MIDDLE, MIDDLE, MIDDLE - 3, 0, 2 * Math.PI);
  if (paused) pen.setSourceRGB(0.42, 0.42, 0.42);
  else if (waiting > 0) pen.setSourceRGB(0.8, 0.25, 0.05);
  else pen.setSourceRGB(0.16, 0.22, 0.32);
  pen.fillPreserve();
  pen.setSourceRGB(1, 1, 1);
  pen.setLineWidth(4);
  pen.stroke();

  const count = `${waiting > 9 ? '9+' : waiting || ''}${isCutOff ? '!' : ''}`;
  const text = count || (paused ? undefined : 'n');
  if (text) {
    pen.selectFontFace('sans-serif', cairo.FontSlant.NORMAL, cairo.FontWeight.BOLD);
    pen.setFontSize(text.length > 2 ? 26 : text.length > 1 ? 32 : 44);
    const { xBearing, yBearing, width, height } = pen.textExtents(text);
    pen.moveTo(MIDDLE - xBearing - width / 2, MIDDLE - yBearing - height / 2);
    pen.showText(text);
  } else {
    for (const x of [MIDDLE - 12, MIDDLE + 4]) pen.rectangle(x, MIDDLE - 14, 8, 28);
    pen.fill();
  }
  pen.$dispose();
  return surface;
}
