// What stands in a card's place when no card does.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { copy } from '../controls/action.ts';
import { Button } from '../controls/button.tsx';
import { TextBox } from '../controls/text-box.tsx';
import { board, groups, sessions } from '../model/board.ts';
import { changeDraft, drafts, slotOf, wordsOf } from '../model/drafts.ts';
import { type Item, isFinished, needsPerson } from '../model/items.ts';
import { cutLinks, whyCutOff } from '../model/machines.ts';
import { moveOn, openSession, queue, successorOf } from '../model/queue.ts';
import { headingOfDraft } from '../model/unsent.ts';
import { hasExpired, nameOn, whoWants } from '../model/words.ts';

function whyEnded(item: Item, at: number): string {
  if (board.value?.paused) return 'Nudge is paused, so prompts stay in their terminals.';
  if (hasExpired(item.prompt, at)) return 'It has expired.';
  if (!sessions.value.has(item.session)) return 'Its session is gone.';
  return isFinished(item) ? 'It needs nothing from you.' : 'It was answered elsewhere, or withdrawn.';
}

interface EndedProps {
  item: Item;
  at: number;
  /** That of the card, so that nothing else comes to where the card's buttons were. */
  height: number;
  /** The keyboard was in one of the card's boxes. The rest of the sentence must not be taken for shortcuts. */
  wasTyping?: boolean;
}

export function Ended({ item, at, height, wasTyping }: EndedProps) {
  const slot = slotOf(item);
  const draft = drafts.value.get(slot.key);
  const [hasBox] = useState(wasTyping || Boolean(draft?.text));
  const words = wordsOf(draft);
  const next = successorOf(item);
  const cutOff = whyCutOff(item.session);
  const changed = next?.key === item.key && (item.prompt?.request.kind === 'plan' ? 'plan' : 'request');
  return (
    <div class="ended" role="status" style={{ minHeight: `${height}px` }}>
      <h2>{cutOff ? 'This prompt is out of reach' : 'This prompt has ended'}</h2>
      <p class="hint">{whoWants(item)}</p>
      {/* An answer that failed may still be what ended the prompt, so its error stands in for a guess at the cause. */}
      {draft?.failure ? (
        <p class="problem">About your answer: {draft.failure.reason}</p>
      ) : (
        <p>{changed ? `The ${changed} has changed since it was shown.` : (cutOff ?? whyEnded(item, at))}</p>
      )}
      <div class="row">
        <Button isAimed shortcut="n" onPress={moveOn}>
          {changed ? `Show the new ${changed}` : next ? 'Show the next prompt' : 'Close'}
        </Button>
        <p class="hint">{next && !changed && whoWants(next)}</p>
      </div>
      {(words || hasBox) && (
        <div class="kept">
          <h3>{headingOfDraft({ ...slot, ...draft })}</h3>
          {draft?.choices && <pre>{wordsOf({ ...draft, text: '' })}</pre>}
          {hasBox && (
            <TextBox label="Your words" value={draft?.text ?? ''} onText={(text) => changeDraft(slot, { text })} />
          )}
          <div class="row">
            <Button onPress={() => copy(words)}>Copy</Button>
          </div>
        </div>
      )}
    </div>
  );
}

function Calm({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <div class="under">{children}</div>
    </div>
  );
}

/** For a link to a card that is not there. It still comes up if its machine comes back. */
export function Missing({ session }: { session: string }) {
  const [next] = queue.value;
  const name = sessions.value.get(session)?.name;
  const cutOff = whyCutOff(session);
  const cause = cutOff ?? (name ? `${nameOn(name, session)} no longer waits for it.` : 'Its session is gone.');
  return (
    <Calm title={cutOff ? 'That prompt is out of reach' : 'That prompt has ended'}>
      <p>{cause}</p>
      <Button shortcut="n" onPress={moveOn}>
        {next ? 'Show the next prompt' : 'Close'}
      </Button>
      {next && <p class="hint">{whoWants(next)}</p>}
    </Calm>
  );
}

export function Empty() {
  const [next] = queue.value;
  const waiter = groups.value[0]?.sessions.find(needsPerson);
  if (next) {
    return (
      <Calm title={whoWants(next)}>
        <Button look="primary" shortcut="n" onPress={moveOn}>
          Show the prompt
        </Button>
      </Calm>
    );
  }
  if (board.value?.paused)
    return <Calm title="Paused">Prompts stay in their terminals until you resume in Settings.</Calm>;
  if (waiter) {
    return (
      <Calm title={`${nameOn(waiter.name, waiter.id)} ${waiter.state === 'failed' ? 'has failed' : 'still waits'}`}>
        <Button shortcut="n" onPress={() => openSession(waiter.id)}>
          Show it
        </Button>
      </Calm>
    );
  }
  const [cut, ...moreCut] = cutLinks.value;
  if (cut) {
    return (
      <Calm title={`${moreCut.length > 0 ? `${moreCut.length + 1} machines are` : `${cut.name} is`} out of reach`}>
        A session there may be waiting. Its prompt shows here once the link is back.
      </Calm>
    );
  }
  if (board.value?.needsSetup) {
    return (
      <Calm title="Setup has not been run">
        <p>
          No agent reports here yet. Run <code>nudge setup</code> in a terminal, and then start your agent.
        </p>
      </Calm>
    );
  }
  if (sessions.value.size > 0)
    return <Calm title="Nothing needs you">A prompt shows here when a session is blocked.</Calm>;
  return (
    <Calm title="No sessions yet">
      <p>
        Start your agent in any terminal, or with <code>nudge run</code>, and it shows here. If one is running and does
        not show, run <code>nudge doctor</code>.
      </p>
    </Calm>
  );
}
