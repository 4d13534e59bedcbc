// What reached no session: words that the daemon keeps, and the drafts and failed answers of prompts that went away.
import type { PanelState } from '../panel-protocol.ts';
import { needsAim } from './aim.ts';
import type { Act } from './connection.ts';
import { button, h, keyedList, uniqueId, type Widget } from './dom.ts';
import { NO_STATE } from './no-state.ts';
import { problemLine } from './problem.ts';
import { replyTarget } from './queue.ts';

export interface UnsentWords {
  session: string;
  name: string;
  text: string;
  reason: string;
  /** `reason` is an answer's error, which has to be shown even with no `text`. */
  hasFailed?: boolean;
  /** The agent has the words and will still get to them, so they must not be sent again. */
  queuedAt?: number;
}

interface Entry extends UnsentWords {
  id: string;
  discard(): Promise<void>;
}

interface ReplyBoxes {
  reuse(session: string, text: string): void;
  /** A box in view has sent this text, and gives the reason itself. */
  hasSent(session: string, text: string): boolean;
}

function headingOf({ name, text, queuedAt }: UnsentWords): string {
  if (!text) return `About your answer to ${name}`;
  return `${queuedAt ? 'Queued for' : 'Not sent to'} ${name}`;
}

export function createUnsent(act: Act, { reuse, hasSent }: ReplyBoxes) {
  const element = h('section', { class: 'unsent', 'aria-label': 'Not sent', 'aria-live': 'polite', hidden: true });
  let state = NO_STATE;
  let drafts: Entry[] = [];

  function forget(unwanted: (draft: Entry) => boolean): void {
    drafts = drafts.filter((draft) => !unwanted(draft));
    render();
  }

  const fill = keyedList(element, (entry: Entry): Widget<Entry> => {
    const problem = problemLine();
    const text = h('pre', { tabindex: 0 }, entry.text);
    const use = button('Use again', () => {
      reuse(entry.session, entry.text);
      forget(({ id }) => id === entry.id);
    });
    const copy = button('Copy', () => {
      getSelection()?.selectAllChildren(text);
      void problem.attempt(navigator.clipboard.writeText(entry.text));
    });
    const discard = needsAim(
      button(entry.queuedAt || !entry.text ? 'Hide' : 'Discard', () => void problem.attempt(entry.discard()), {
        class: 'quiet',
      }),
    );
    return {
      element: h(
        'div',
        { class: 'kept' },
        h('h2', {}, headingOf(entry)),
        h('p', { class: 'hint' }, entry.reason),
        entry.text && text,
        h('div', { class: 'buttons' }, entry.text && [use, copy], discard),
        problem.element,
      ),
      update() {
        const isOpen = state.sessions.some(({ id, reply }) => id === entry.session && reply.via !== 'none');
        use.hidden = entry.queuedAt !== undefined || !(isOpen || replyTarget(state, entry.session));
      },
    };
  });

  function keptByDaemon(): Entry[] {
    return state.kept.map(({ fate, at, ...words }) => ({
      ...words,
      queuedAt: fate === 'queued' ? at : undefined,
      discard: () => act({ do: 'discard', id: words.id }),
    }));
  }

  function render(): void {
    const kept = keptByDaemon();
    drafts = drafts.filter(
      (draft) => !kept.some(({ session, text }) => session === draft.session && text.trim() === draft.text),
    );
    const entries = [...kept.filter(({ session, text, queuedAt }) => queuedAt || !hasSent(session, text)), ...drafts];
    fill(entries);
    element.hidden = entries.length === 0;
  }

  function keep(words: UnsentWords): void {
    const id = uniqueId();
    drafts.push({ ...words, id, discard: async () => forget((draft) => draft.id === id) });
    render();
  }

  return {
    element,
    keep,
    /** The words that only this page has. */
    drafts: (): UnsentWords[] => drafts,
    update(next: PanelState): void {
      state = next;
      render();
    },
    /** Takes over what the daemon kept, before the daemon's state is dropped. */
    adopt(): void {
      const kept = keptByDaemon();
      state = { ...state, sessions: [] };
      kept.forEach(keep);
    },
  };
}
