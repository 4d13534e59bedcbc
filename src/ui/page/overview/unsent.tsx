import { computed } from '@preact/signals';
import { ScrollBox } from '../content/scroll-box.tsx';
import { copy } from '../controls/action.ts';
import { Button } from '../controls/button.tsx';
import { board, isLetIn, isLive, items, sessions } from '../model/board.ts';
import { changeDraft, type Draft, discardDraft, draftKeyOf, drafts } from '../model/drafts.ts';
import { takesMessage } from '../model/items.ts';
import { whyCutOff } from '../model/machines.ts';
import { show, shownItem } from '../model/queue.ts';
import { go, route } from '../model/route.ts';
import { dropWords } from '../model/sendings.ts';
import { type UnsentEntry, unsentOf } from '../model/unsent.ts';

function whyStranded({ session, about }: Draft): string | undefined {
  if (!board.value) return isLetIn.value ? 'The daemon cannot be reached.' : 'This browser is not let in.';
  if (!sessions.value.has(session)) return whyCutOff(session) ?? 'The session went away first.';
  const isOpen = !about || items.value.some((item) => item.session === session && item.about === about);
  return isOpen ? undefined : 'The prompt ended first.';
}

const onShow = computed(() => {
  if (!board.value) return undefined;
  return route.value.view === 'session' ? route.value.session : shownItem.value && draftKeyOf(shownItem.value);
});

const unsent = computed(() =>
  unsentOf({ kept: board.value?.kept ?? [], drafts: drafts.value, onShow: onShow.value, whyStranded }),
);

export function Unsent() {
  if (unsent.value.length === 0) return null;
  return (
    <section class="unsent" aria-label="Not sent">
      {unsent.value.map((entry) => (
        <Entry key={entry.key} entry={entry} />
      ))}
    </section>
  );
}

/** Puts the words in the box of the session's question, or else of its conversation, and goes there. */
function reuse({ session, text, draftKey, keptIds }: UnsentEntry, name: string): void {
  const item = items.value.find(
    (each) => each.session === session && (takesMessage(each) || each.prompt?.request.kind === 'ask'),
  );
  const key = item ? draftKeyOf(item) : session;
  const present = drafts.value.get(key)?.text ?? '';
  const joined = present.includes(text) ? present : [present, text].filter(Boolean).join('\n');
  changeDraft({ key, session, name, about: item?.about }, { text: joined, keptIds, failure: undefined });
  if (draftKey && draftKey !== key) discardDraft(draftKey);
  if (item) show(item);
  else go({ view: 'session', session });
}

function Entry({ entry }: { entry: UnsentEntry }) {
  const { heading, reason, text, isQueued, draftKey, keptIds } = entry;
  const session = sessions.value.get(entry.session);
  return (
    <div class="kept">
      <h2>{heading}</h2>
      <p class="hint">{reason}</p>
      {text && (
        <ScrollBox label="Your words" kind="prose">
          <pre>{text}</pre>
        </ScrollBox>
      )}
      <div class="row">
        {text && session && !isQueued && <Button onPress={() => reuse(entry, session.name)}>Use again</Button>}
        {text && <Button onPress={() => copy(text)}>Copy</Button>}
        <Button look="quiet" isAimed isOff={!draftKey && !isLive.value} onPress={() => dropWords(draftKey, keptIds)}>
          {isQueued || !text ? 'Hide' : 'Discard'}
        </Button>
      </div>
    </div>
  );
}
