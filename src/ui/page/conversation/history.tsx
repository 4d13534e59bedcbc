// A session's conversation: the person's prompts, the agent's messages and its calls.
import { useEffect, useState } from 'preact/hooks';
import type { ConversationItem, ConversationView } from '../../../core/conversation.ts';
import { Markdown } from '../content/markdown.tsx';
import { Call } from './history-call.tsx';
import { useEnd } from './history-end.ts';
import { useConversation } from './history-reading.ts';

/** Old items stay while the person has scrolled up, to this many. */
const MOST_KEPT = 1000;

export function History({ session }: { session: string }) {
  return <Log key={session} session={session} />;
}

function Log({ session }: { session: string }) {
  const end = useEnd();
  const { view, problem } = useConversation(session, (old, next) => merged(old, next, !end.sticks.peek()));
  // Live only after its first filling, or a screen reader would read out all of it.
  const [isLive, setLive] = useState(false);
  useEffect(() => setLive(view !== undefined), [view]);
  // The person who has just written wants to see the answer.
  const lastPrompt = view?.items.findLast(({ kind }) => kind === 'prompt')?.id;
  useEffect(() => {
    if (lastPrompt) end.goBack();
  }, [lastPrompt]);
  const note = view ? noteOn(view) : (problem ?? 'Reading…');
  return (
    <div class="history">
      <div
        ref={end.box}
        role="log"
        aria-label="Messages"
        aria-live={isLive ? 'polite' : 'off'}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls has to take the keyboard
        tabIndex={0}
        onScroll={end.noteScroll}
      >
        <div class="history-items">
          {note && <p class="said notice">{note}</p>}
          {view?.items.map((item) =>
            item.kind === 'call' ? (
              <Call key={item.id} session={session} item={item} onToggle={end.noteToggle} />
            ) : (
              <Said key={item.id} item={item} />
            ),
          )}
        </div>
      </div>
      {end.isAway.value && (
        <button
          type="button"
          onClick={() => {
            end.goBack();
            end.box.current?.focus();
          }}
        >
          ↓ Latest
        </button>
      )}
    </div>
  );
}

function Said({ item: { kind, text } }: { item: ConversationItem }) {
  if (kind === 'notice') return <p class="said notice">{text}</p>;
  return (
    <div class={`said ${kind}`}>
      <span class="spoken">{kind === 'prompt' ? 'You' : 'Agent'}: </span>
      {kind === 'prompt' ? text : <Markdown source={text} />}
    </div>
  );
}

function noteOn({ items, hasEarlier, missing }: ConversationView): string | undefined {
  if (missing) return missing;
  if (hasEarlier) return 'Earlier messages are not shown.';
  return items.length === 0 ? 'Nothing has been said yet.' : undefined;
}

/** A view holds only the last items, so those that it has dropped could be the ones that the person is reading. */
function merged(old: ConversationView, next: ConversationView, isReadingBack: boolean): ConversationView {
  if (next.missing) return { ...next, items: old.items };
  const dropped = old.items.findIndex(({ id }) => id === next.items[0]?.id);
  if (!isReadingBack || dropped <= 0 || old.items.length >= MOST_KEPT) return next;
  return { ...next, hasEarlier: old.hasEarlier, items: [...old.items.slice(0, dropped), ...next.items] };
}
