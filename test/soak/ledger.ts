// The record of a run that the checker reads: each wait of the model with its times, and what a fault may excuse.
import { after, IDLE } from './model.ts';

const RECORD_LOST = 'its record was lost';

export function createLedger() {
  const run = { waits: [], kills: [], prompts: [], sightings: [] };
  const open = new Set();

  function account(session, client) {
    let state = IDLE;
    /** The entries of the waits that stand, by key. */
    const entries = new Map();
    /** Waits whose record was lost. Each lives on as a plain nudge, which only the person's next message surely ends. */
    let lingering = [];
    /** Waits that an event has ended, and that the product's files still hold until its hook has run. */
    const ending = new Set();
    const standing = () => [...entries.values()];

    /** Call it as the event begins. Call what it returns once the product has had the event. */
    function begin(event) {
      const now = Date.now();
      const before = state.waits;
      for (const entry of lingering) entry.excuse ??= RECORD_LOST;
      state = after(state, event, client);
      const ended = standing().filter(({ key }) => !state.waits.some((wait) => wait.key === key));
      for (const entry of ended) {
        entries.delete(entry.key);
        ending.add(entry);
      }
      const told = state.waits.filter((wait) => !before.includes(wait)).map((wait) => enter(wait, now));
      if (lingering.length > 0) for (const entry of told) entry.excuse ??= RECORD_LOST;
      const settled = event.is === 'prompt' ? lingering : [];
      return () => {
        for (const entry of settled) entry.lingersUntil = Date.now();
        lingering = lingering.filter((entry) => !settled.includes(entry));
        for (const entry of told) entry.isStored = true;
        for (const entry of ended) {
          entry.until = Date.now();
          open.delete(entry);
          ending.delete(entry);
        }
      };
    }

    function enter(wait, now) {
      const known = entries.get(wait.key);
      const entry = Object.assign(known ?? { session, from: now }, { staged: false, hushed: false }, wait);
      if (known?.wasForgotten) entry.lives = (entry.lives ?? 1) + 1;
      if (known) Object.assign(entry, { isStored: false, staleAt: undefined });
      if (wait.hushed && !self.isTurnUnknown) entry.hushedUntil = Infinity;
      else if (entry.hushedUntil === Infinity) entry.hushedUntil = now;
      entries.set(wait.key, entry);
      open.add(entry);
      if (!known) run.waits.push(entry);
      return entry;
    }

    const self = {
      begin,
      standing,
      /** Whether the text is that of a wait which has ended, and lives on as a plain nudge. */
      isLeftOver: (text) => lingering.some(({ until, words }) => until && text.includes(words)),
      /** The record that said a turn is running has gone. */
      isTurnUnknown: false,
      sight: (file) =>
        run.sightings.push({
          session,
          at: Date.now(),
          file,
          standing: standing().map((wait) => ({ ...wait })),
          lingering,
        }),
      excuse(why) {
        for (const entry of standing()) entry.excuse ??= why;
      },
      /** On a full disk, a record is given up only together with its nudge. */
      recordLost({ isNudgeLeft = true } = {}) {
        self.isTurnUnknown = true;
        for (const entry of [...standing(), ...ending]) {
          entry.wasForgotten = true;
          if (entry.hushedUntil === Infinity) entry.hushedUntil = Date.now();
          if (!isNudgeLeft) continue;
          entry.lingersUntil = Infinity;
          if (!lingering.includes(entry)) lingering = [...lingering, entry];
          // The public files show one wait, and only a stored one.
          if (entries.size + ending.size > 1 || !entry.isStored) entry.excuse ??= RECORD_LOST;
        }
      },
    };
    return self;
  }

  /** The design: a wait over two hours old is not spoken. */
  function hoursPassed() {
    for (const entry of open) {
      entry.excuse ??= 'over two hours old';
      if (entry.isStored) entry.staleAt = Date.now();
    }
  }

  return { run, account, hoursPassed };
}
