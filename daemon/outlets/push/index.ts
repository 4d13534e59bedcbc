import { isPushConfigured } from '../../../src/push/index.ts';
import type { Desk, DeskContext, Outlet } from '../../desk/outlet.ts';
import { Pusher } from './pusher.ts';

/** Reaches a person who is away. It does nothing until a server is named. */
export function push(desk: Desk, context: DeskContext): Outlet {
  let pusher: Pusher | undefined;
  function current(): Pusher | undefined {
    if (isPushConfigured(context.config.push)) pusher ??= new Pusher(desk, context);
    else {
      pusher?.close();
      pusher = undefined;
    }
    return pusher;
  }

  return {
    id: 'push',
    phone: current,
    show: (board) => current()?.show(board),
    async announce(announcement) {
      await Promise.all(announcement.map((reminder) => current()?.remind(reminder)));
      return {};
    },
    close: async () => pusher?.close(),
  };
}
