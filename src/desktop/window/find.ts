import type { Place } from '../../core/place.ts';
import type { Env } from '../../system/paths.ts';
import { clientsOf } from '../../terminal/tmux/clients.ts';
import type { Platform } from '../platform.ts';
import type { SessionWindow } from '../types.ts';
import type { BackendWindow } from './backend.ts';
import { breakTie } from './choose.ts';
import { findClientOccupant, findOccupant, findOccupantAndPane } from './occupant.ts';
import { slotColour } from './slot.ts';

export async function findWindow(platform: Platform, place: Place, env: Env): Promise<SessionWindow | undefined> {
  const window = await (place.env.TMUX ? findThroughTmux : findDirectly)(platform, place, env);
  const placement = await window?.locate();
  if (!window || !placement) return undefined;
  const { frame, monitors } = placement;
  return { id: window.id, frame, colour: slotColour(frame, monitors), shake: window.shake };
}

async function findDirectly(platform: Platform, place: Place, env: Env): Promise<BackendWindow | undefined> {
  const { window, failure } = await findOccupant(platform, place, env);
  if (failure) throw failure;
  return window;
}

async function findThroughTmux(platform: Platform, place: Place, env: Env): Promise<BackendWindow | undefined> {
  const { direct, inTmux } = await findOccupantAndPane(platform, place, env);
  if (!inTmux) return direct.window;
  const { server, pane } = inTmux;
  const clients = clientsOf(pane, server).filter(({ control }) => !control);
  const occupants = await Promise.all(clients.map((client) => findClientOccupant(platform, client, place, env)));
  return breakTie(
    occupants.flatMap(({ window }) => window ?? []),
    place.typedInWindow,
  );
}
