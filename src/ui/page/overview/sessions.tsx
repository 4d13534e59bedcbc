// Every session, with those that need the person first.
import { computed } from '@preact/signals';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import type { PanelSession } from '../../panel-protocol.ts';
import { Jump, Machine, SessionSnooze, StateBadge, Whereabouts } from '../controls/session-parts.tsx';
import { Snooze } from '../controls/snooze.tsx';
import { Age } from '../controls/time.tsx';
import { groups } from '../model/board.ts';
import { drafts, wordsOf } from '../model/drafts.ts';
import { needsPerson } from '../model/items.ts';
import { openSession, shownItem } from '../model/queue.ts';
import { route } from '../model/route.ts';

const currentId = computed(() => (route.value.view === 'session' ? route.value.session : shownItem.value?.session));

/** Opens the session that is so many rows from the one on show. */
export function stepSession(by: number): void {
  const ids = groups.value.flatMap(({ sessions }) => sessions.map(({ id }) => id));
  const at = ids.indexOf(currentId.value ?? '');
  const next = ids[at < 0 ? 0 : at + by];
  if (next) openSession(next);
}

export function Sessions() {
  const list = useRef<HTMLElement>(null);
  const drafted = new Set([...drafts.value.values()].filter(wordsOf).map(({ session }) => session));
  // A row loses the keyboard when it moves to its new place.
  const focused = list.current?.contains(document.activeElement) && document.activeElement;
  useLayoutEffect(() => {
    if (focused instanceof HTMLElement && document.activeElement === document.body) focused.focus();
  });
  // The rows of all groups are siblings, so that one which changes its group stays the same element.
  return (
    <section ref={list} class="sessions" aria-label="Sessions">
      {groups.value.flatMap(({ title, sessions }) => [
        <h2 key={`/${title}`}>
          {title} <span class="count">{sessions.length}</span>
        </h2>,
        ...sessions.map((each) => (
          <Row key={each.id} session={each} isCurrent={each.id === currentId.value} hasDraft={drafted.has(each.id)} />
        )),
      ])}
    </section>
  );
}

function Row({ session, isCurrent, hasDraft }: { session: PanelSession; isCurrent: boolean; hasDraft: boolean }) {
  const { id, name, since, colour, waits, snoozedUntil, state, lastTurn } = session;
  const title = useId();
  const row = useRef<HTMLDivElement>(null);
  const isNeedy = needsPerson(session);
  const hasAge = since !== undefined && (state !== 'idle' || lastTurn === 'ended');
  useLayoutEffect(() => {
    // Only a list that scrolls by itself follows the card. In one column, that would scroll the card away.
    const side = row.current?.closest('aside');
    if (isCurrent && side && side.scrollHeight > side.clientHeight) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  return (
    <div ref={row} class="session" data-colour={colour ?? ''} data-current={isCurrent || undefined}>
      <button type="button" id={title} class="pick name" aria-current={isCurrent} onClick={() => openSession(id)}>
        <Machine session={id} />
        {name}
      </button>
      <p class={isNeedy ? 'since waited' : 'since'}>{hasAge && <Age since={since} />}</p>
      {waits[0] && <p class="need">{waits[0].text}</p>}
      <div class="tools">
        <p class="hint">
          {state !== 'waiting' && <StateBadge session={session} />} {hasDraft && <span class="badge tag">Draft</span>}{' '}
          <SessionSnooze session={session} /> <Whereabouts session={session} />
        </p>
        <Jump session={id} aria-describedby={title} />
        {(isNeedy || snoozedUntil) && (
          <Snooze session={id} isSnoozed={snoozedUntil !== undefined} aria-describedby={title} />
        )}
      </div>
    </div>
  );
}
