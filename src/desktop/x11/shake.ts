import { setTimeout as delay } from 'node:timers/promises';
import type { Env } from '../../system/paths.ts';
import { SHAKE_OFFSETS, SHAKE_STEP_MS } from '../window/shaker.ts';
import { type Geometry, readGeometry, readInner } from './geometry.ts';
import { ask } from './tools.ts';

interface Point {
  x: number;
  y: number;
}

/** How many times the position is read before concluding that the window manager put the window elsewhere. */
const LOOKS = 8;
const CORRECTIONS = 2;

export async function shake(id: string, env: Env): Promise<void> {
  const geometry = await readGeometry(id, env);
  if (geometry.pinned) {
    await ask('wmctrl', ['-i', '-r', id, '-b', 'add,demands_attention'], env);
    return;
  }
  const home = requestFor(geometry);
  try {
    for (const offset of SHAKE_OFFSETS) {
      await Promise.all([move(id, { x: home.x + offset, y: home.y }, env), delay(SHAKE_STEP_MS)]);
    }
  } finally {
    await returnTo(id, geometry.inner, home, env);
  }
}

/**
 * Each move is a run of its own: xdotool sends chained moves together, and its --sync stalls on a window that will not
 * move.
 */
function move(id: string, { x, y }: Point, env: Env): Promise<string> {
  return ask('xdotool', ['windowmove', id, String(x), String(y)], env);
}

/** The coordinates that ask for the window to be where it is now. */
function requestFor({ inner, frame, gravity }: Geometry): Point {
  if (gravity === 'Static') return inner;
  const share = (start: string, end: string) => (gravity.includes(start) ? 0 : gravity.includes(end) ? 1 : 0.5);
  return {
    x: frame.x + Math.floor(share('West', 'East') * (frame.width - inner.width)),
    y: frame.y + Math.floor(share('North', 'South') * (frame.height - inner.height)),
  };
}

/** Moves the window back. Window managers differ over borders, so the result is measured and the request corrected. */
async function returnTo(id: string, target: Point, firstRequest: Point, env: Env): Promise<void> {
  let request = firstRequest;
  for (let corrections = 0; ; corrections++) {
    await move(id, request, env);
    const miss = await missAfterSettling(id, target, env);
    if (!miss) return;
    if (corrections === CORRECTIONS)
      throw new Error(`The window ended ${miss.x}, ${miss.y} pixels from where it began.`);
    request = { x: request.x - miss.x, y: request.y - miss.y };
  }
}

async function missAfterSettling(id: string, target: Point, env: Env): Promise<Point | undefined> {
  for (let look = 1; ; look++) {
    await delay(SHAKE_STEP_MS);
    const { x, y } = await readInner(id, env);
    if (x === target.x && y === target.y) return undefined;
    if (look === LOOKS) return { x: x - target.x, y: y - target.y };
  }
}
