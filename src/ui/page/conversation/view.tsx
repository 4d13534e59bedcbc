// One session, close up: its state, its conversation, and what can be done to it.
import { useRef } from 'preact/hooks';
import { useAnswering } from '../cards/answering.ts';
import { Progress } from '../cards/decide.tsx';
import { ReplyBox } from '../cards/reply.tsx';
import { Button } from '../controls/button.tsx';
import { Machine, SessionSnooze, StateBadge, Whereabouts } from '../controls/session-parts.tsx';
import { items, sessions } from '../model/board.ts';
import { drafts } from '../model/drafts.ts';
import { isFinished, takesMessage } from '../model/items.ts';
import { whyCutOff } from '../model/machines.ts';
import { queue, show } from '../model/queue.ts';
import { whoWants } from '../model/words.ts';
import { History } from './history.tsx';
import { Manage } from './manage.tsx';

export function Conversation({ id }: { id: string }) {
  const session = sessions.value.get(id);
  // What was read stays in view after the session has ended.
  const known = useRef(session);
  known.current = session ?? known.current;
  const name = known.current?.name ?? drafts.value.get(id)?.name ?? 'A session';
  const cutOff = whyCutOff(id);
  const about = items.value.find((item) => item.session === id && takesMessage(item))?.about;
  const answering = useAnswering({ key: id, session: id, name, about });
  return (
    <section class="conversation" aria-label="Conversation" tabIndex={-1}>
      <Calling beside={id} />
      <div class="card" data-colour={known.current?.colour ?? ''}>
        <Manage session={session} />
        <header>
          <h2>
            <Machine session={id} />
            <span class="name">{name}</span>{' '}
            <span role="status">
              {session ? (
                <StateBadge session={session} />
              ) : (
                <span class="badge">{cutOff ? 'Out of reach' : 'Ended'}</span>
              )}
            </span>
          </h2>
          <p class="hint">
            {known.current && <Whereabouts session={known.current} />} {session && <SessionSnooze session={session} />}
          </p>
          {session?.whyNotEnd && <p class="hint">{session.whyNotEnd}</p>}
        </header>
        <History session={id} />
        <ReplyBox
          answering={answering}
          route={session?.reply ?? { via: 'none', note: cutOff ?? 'This session has ended.' }}
        />
        <Progress answering={answering} />
      </div>
    </section>
  );
}

/** Names a prompt that the conversation hides. The session's own question is in view already. */
function Calling({ beside }: { beside: string }) {
  const [first, ...others] = queue.value.filter(
    (item) => !isFinished(item) && !(item.session === beside && takesMessage(item)),
  );
  if (!first) return null;
  return (
    <div class="warning calling row">
      <p>
        {whoWants(first)}
        {others.length > 0 && `, and ${others.length} more`}
      </p>
      <Button look="primary" aria-label="Show the prompt" shortcut="n" onPress={() => show(first)}>
        Show
      </Button>
    </div>
  );
}
