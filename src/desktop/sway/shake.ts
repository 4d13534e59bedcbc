import { setTimeout as delay } from 'node:timers/promises';
import type { Env } from '../../system/paths.ts';
import { SHAKE_OFFSETS, SHAKE_STEP_MS } from '../window/shaker.ts';
import { command } from './ipc.ts';
import { readView, type SwayView } from './tree.ts';

export async function shake(container: number, env: Env): Promise<void> {
  const view = await readView(container, env);
  if (!view) throw new Error('The window has closed.');
  const obstacle = obstacleTo(view);
  if (obstacle) {
    await command(`[con_id=${container}] urgent enable`, env);
    throw new Error(`Sway cannot move a window that is ${obstacle}, so it was marked urgent instead.`);
  }
  let displaced = 0;
  try {
    for (const offset of SHAKE_OFFSETS.filter((offset) => staysOnOutput(view, offset))) {
      await Promise.all([moveBy(container, offset - displaced, env), delay(SHAKE_STEP_MS)]);
      displaced = offset;
    }
  } finally {
    // The position is read back, because a move that timed out may have been carried out all the same.
    const now = await readView(container, env);
    if (now && !obstacleTo(now)) await moveBy(container, view.rect.x - now.rect.x, env);
  }
}

function obstacleTo({ type, fullscreen_mode, visible }: SwayView): string | undefined {
  if (fullscreen_mode) return 'full screen';
  if (type !== 'floating_con') return 'tiled';
  // A window out of view is not moved, because sway would hand it to the workspace that is showing.
  return visible ? undefined : 'out of view';
}

/** Whether the window's centre stays on its output after the move. If it crossed, sway would change its workspace. */
function staysOnOutput({ rect, output }: SwayView, offset: number): boolean {
  const centre = rect.x + rect.width / 2;
  const isOn = (x: number) => x > output.x && x < output.x + output.width - 1;
  return isOn(centre + offset) || !isOn(centre);
}

/**
 * Moves the window only while it floats: on one that has just been tiled, the same command would rearrange the layout.
 */
function moveBy(container: number, pixels: number, env: Env): Promise<void> {
  return command(`[con_id=${container} floating] move ${pixels < 0 ? 'left' : 'right'} ${Math.abs(pixels)} px`, env);
}
