// What stands in a card's place when no card does.
import type { ComponentChildren } from 'preact';
import { copy } from '../controls/action.ts';
import { Button } from '../controls/button.tsx';
import { board, groups, sessions } from '../model/board.ts';
import { draftKeyOf, drafts, wordsOf } from '../model/drafts.ts';
import { type Item, isFinished, needsPerson } from '../model/items.ts';
import { moveOn, openSession, queue, successorOf } from '../model/queue.ts';
import { headingOfDraft } from '../model/unsent.ts';
import { whoWants } from '../model/words.ts';

function whyEnded(item: Item, at: number): string {
  const { session, prompt } = item;
  if (board.value?.paused) return 'Nudge is paused, so prompts stay in their terminals.';
  if (!sessions.value.has(session)) return 'Its session is gone.';
  if (isFinished(item)) return 'It needs nothing from you.';
  return prompt?.expiresAt && prompt.expiresAt <= at ? 'It has expired.' : 'It was answered elsewhere, or withdrawn.';
}

/** It is as tall as the card was, so that nothing else comes to where the card's buttons were. */
export function Ended({ item, at, height }: { item: Item; at: number; height: number }) {
  const draft = drafts.value.get(draftKeyOf(item));
  const words = wordsOf(draft);
  const next = successorOf(item);
  const changed = next?.key === item.key && (item.prompt?.request.kind === 'plan' ? 'plan' : 'request');
  return (
    <div class="ended" role="status" style={{ minHeight: `${height}px` }}>
      <h2>This prompt has ended</h2>
      <p class="hint">{whoWants(item)}</p>
      {/* An answer that failed may still be what ended the prompt, so its error stands in for a guess at the cause. */}
      {draft?.failure ? (
        <p class="problem">About your answer: {draft.failure.reason}</p>
      ) : (
        <p>{changed ? `The ${changed} has changed since it was shown.` : whyEnded(item, at)}</p>
      )}
      <div class="row">
        <Button isAimed shortcut="n" onPress={moveOn}>
          {changed ? `Show the new ${changed}` : next ? 'Show the next prompt' : 'Close'}
        </Button>
        <p class="hint">{next && !changed && whoWants(next)}</p>
      </div>
      {draft && words && (
        <div class="kept">
          <h3>{headingOfDraft(draft)}</h3>
          <pre>{words}</pre>
          <div class="row">
            <Button onPress={() => copy(words)}>Copy</Button>
          </div>
        </div>
      )}
    </div>
  );
}

export function Calm({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <div class="under">{children}</div>
    </div>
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
      <Calm title={`${waiter.name} ${waiter.state === 'failed' ? 'has failed' : 'still waits'}`}>
        <Button shortcut="n" onPress={() => openSession(waiter.id)}>
          Show it
        </Button>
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
