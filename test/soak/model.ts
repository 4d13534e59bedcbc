// What the design says a session waits for, given its events in the order in which they began. It shares no code with
// the product.

export const SCHEDULE_MS = [2000, 4000, 6000];

/** What is said of a dialog that the client reports, while its hook's event is late or lost. */
export const VAGUE_WORDS = /Claude needs your (permission|input)\./;

export const IDLE = { waits: [], byMachine: false };

const isDialog = (wait) => wait.kind === 'dialog';
const isMainDialog = (wait) => isDialog(wait) && !wait.subagent;

/** A wait is known by its `key`. `words` are in what is spoken. It earns from `fewest` to `most` thresholds. */
const waitFor = (kind, key, rest = {}) => ({ kind, key, words: key, fewest: 3, most: 3, ...rest });

/** With `reports`, the client tells whether it is at work, and whether a dialog is still open. */
export function after(state, event, { reports }) {
  const keep = (stays, ...added) => ({ ...state, waits: [...state.waits.filter(stays), ...added] });
  const staged = (key, rest) => waitFor('question', key, { staged: true, hushed: reports.work, ...rest });
  switch (event.is) {
    case 'start':
    case 'screen':
      return state;
    case 'prompt':
    case 'reply':
      return { ...keep((wait) => wait.subagent), byMachine: false };
    case 'wake':
      return { ...state, byMachine: true };
    case 'note':
      return keep(
        (wait) => !wait.staged,
        staged(event.key, { noted: true, wording: event.text, byFile: event.byFile }),
      );
    case 'tool': {
      const isOver = (wait) => wait.key === event.closes || (!event.subagent && wait.staged && !wait.noted);
      const asks = event.asks && !state.waits.some((wait) => wait.noted && wait.staged);
      return keep((wait) => !isOver(wait), ...(asks ? [staged(event.asks)] : []));
    }
    case 'dialog': {
      const { key, words = key, subagent, isHeldOpen, isForm } = event;
      const fewest = isForm || reports.dialogs ? 3 : 1;
      const details = { words, subagent, fewest, most: isHeldOpen ? 3 : fewest, isReported: reports.dialogs };
      return keep(() => true, waitFor('dialog', key, details));
    }
    case 'closed':
      return keep((wait) => wait.key !== event.closes);
    case 'stop': {
      const note = state.waits.find((wait) => wait.noted && wait.staged);
      const outlives = (wait) => state.byMachine && !event.asks && wait.kind === 'question' && !wait.staged;
      const asked = event.asks ? [waitFor('question', event.asks, { wording: note?.wording })] : [];
      return keep((wait) => wait.subagent || outlives(wait), ...asked);
    }
    case 'failure':
      return keep((wait) => !isMainDialog(wait) && !wait.staged, waitFor('failure', event.key, { words: event.words }));
    case 'interrupt':
      return keep((wait) => wait.subagent);
    case 'silence':
    case 'end':
    case 'death':
      return IDLE;
    default:
      throw new Error(`The model knows no event "${event.is}".`);
  }
}
