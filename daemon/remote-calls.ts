// The socket's calls for what a command would otherwise read from a record, or write to one.
import * as z from 'zod/mini';
import { isPresent } from '../src/core/describe.ts';
import { oneLine } from '../src/core/line.ts';
import { deskSessionShape } from '../src/core/shapes.ts';
import type { SessionView } from '../src/core/view.ts';
import type { RemoteSession } from '../src/link/protocol.ts';
import { errorMessage } from '../src/system/files.ts';
import type { Desk } from './desk/outlet.ts';
import type { Handlers } from './socket.ts';

const recordCall = z.object({
  session: deskSessionShape,
  event: z.union([
    z.object({ type: z.literal('snoozed'), forMs: z.number(), thresholds: z.int() }),
    z.object({ type: z.literal('silenced') }),
  ]),
});

export function remoteCalls(desk: Desk) {
  function summaryOf(view: SessionView): RemoteSession {
    const { prompts, place, reply, heard, unsent, leases, ...summary } = view;
    const named = isPresent(view) ? desk.named(view.id) : undefined;
    return { ...summary, spokenName: named?.name, qualifier: named?.qualifier };
  }
  return {
    remotes() {
      const { sessions, links } = desk.board();
      const remote = [...sessions.values()].filter(({ host }) => host !== undefined);
      return { links, sessions: remote.map(summaryOf), outOfReach: desk.outOfReach().map(summaryOf) };
    },
    async record(request) {
      const { session, event } = recordCall.parse(request);
      await desk.act(session, { do: 'record', event }).catch((error: unknown) => {
        throw new Error(oneLine(errorMessage(error)));
      });
      return null;
    },
    story: ({ session }) => desk.story(deskSessionShape.parse(session)),
  } satisfies Partial<Handlers>;
}
