// The verdict on a run: what was heard and answered, against what the model expected. Pure. Times are real milliseconds.
import { SCHEDULE_MS, VAGUE_WORDS } from './model.ts';

/** A file's time is a few milliseconds coarse. */
const SLACK_MS = 50;

/** The earliest time for a wait's reminder. A lost record's clock is read from a public file, which has whole seconds. */
const earliest = ({ from, wasForgotten }, index) =>
  (wasForgotten ? from - (from % 1000) : from) + SCHEDULE_MS[index] - SLACK_MS;

/** The sessions that a line names, each with its words. A line of many sessions has only their names. */
export function partsOf(line) {
  const [, together] = /sessions are waiting\. (.*)$/.exec(line) ?? [];
  const parts = together ? together.split(/ (?=A note: |The \S+ session[.,])/) : [line];
  return parts.map((part) => {
    const [, session, text] = /(?:[Tt]he (\S+) session[^.]*\.|A note:|back over here\.) ?(.*)$/.exec(part) ?? [];
    return text === undefined ? { text: part } : { session, text: text || undefined };
  });
}

/**
 * Adds the earliest moment at which each line can have been decided on. With one voice at a time, that is the start of
 * the daemon's line before, or the death of the daemon before. So no verdict depends on how soon a line starts.
 */
function withBounds(lines, kills) {
  const last = new Map();
  return lines.map((line) => {
    const killedAt = kills.findLast(({ at, pid }) => at < line.at && pid !== line.daemon)?.at;
    const decidedAfter = line.isOrphan ? 0 : (last.get(line.daemon) ?? killedAt ?? 0);
    last.set(line.daemon, line.at);
    return { ...line, decidedAfter };
  });
}

function listen({ waits, lines, kills }, fault) {
  const heard = new Map(waits.map((wait) => [wait, []]));
  for (const line of withBounds(lines, kills)) {
    for (const { session, text } of partsOf(line.text)) {
      const stood = waits.filter(
        (wait) =>
          (session === undefined || session === wait.session) &&
          (text === undefined || text.includes(wait.words) || (wait.isReported && VAGUE_WORDS.test(text))) &&
          earliest(wait, 0) <= line.at &&
          Math.min(wait.lingersUntil ?? wait.until ?? Infinity, wait.staleAt ?? Infinity) >= line.decidedAfter &&
          (wait.hushedUntil ?? 0) <= line.at,
      );
      if (stood.length === 0) fault('false', session, `nothing stood for "${text ?? line.text}" at ${line.at}`);
      for (const wait of stood) heard.get(wait).push({ ...line, isCertain: stood.length === 1 });
    }
  }
  return heard;
}

function checkRepeats(wait, lines, fault) {
  // A line that one session's answer cuts off is given again for the others.
  // A welcome is no reminder.
  const whole = lines.filter((line) => line.isWhole && line.isCertain && !line.text.startsWith('Welcome back'));
  const isEarly = (line, index) => line.at < earliest(wait, index);
  // A wait whose record was lost begins again as a plain nudge.
  if (wait.lingersUntil) return;
  const lives = wait.lives ?? 1;
  if (whole.length > wait.most * lives || (lives === 1 && whole.some(isEarly))) {
    fault('twice', wait.session, `${wait.key} was spoken ${whole.map(({ at }) => at - wait.from).join(', ')} ms in`);
  }
}

/** Thresholds that a slow machine misses give one reminder together, so it is the last that must be heard. */
function checkHeard(wait, lines, kills, fault) {
  if (wait.isStuck) return fault('lost', wait.session, `${wait.key} was never retired`);
  if (!wait.retiredBy || wait.excuse) return undefined;
  const dueAt = earliest(wait, wait.fewest - 1);
  if (lines.some((line) => line.isWhole && line.at >= dueAt)) return 'heard';
  if (kills.some(({ at }) => at >= dueAt && at <= wait.retiredBy)) return 'cut short by a kill';
  // Until it sees that its socket has gone, the old daemon may retire what the new one is speaking.
  if (wait.wasForgotten && lines.some((line) => line.at >= dueAt)) return 'cut short after its record was lost';
  return fault('lost', wait.session, `${wait.key} was retired without its last reminder`);
}

/** `printed` is what a prompt's hook gave its client. `given` are the answers that the panel was sent for it. */
function checkAnswer({ key, session, given, printed }, fault) {
  const meant = given.filter(({ outcome, isStale }) => outcome !== 'refused' && !isStale);
  if (printed && !meant.some(({ proof }) => printed.includes(proof))) {
    fault('misdirected', session, `the hook of ${key} printed ${printed}`);
  }
  if (given.some(({ outcome, isStale }) => isStale && outcome === 'taken')) {
    fault('misdirected', session, `an answer to ${key} was taken after it had closed`);
  }
  if (!printed && meant.some(({ outcome }) => outcome === 'taken')) {
    fault('lost', session, `the answer to ${key} was taken and never delivered`);
  }
}

/** `sightings` are the nudge file as it was after an event, beside the waits that stood. */
function checkSighting({ session, at, file, standing, lingering = [] }, fault) {
  const shows = (wait) => file.includes(wait.wording ?? wait.words) || (wait.lingersUntil && file.includes(wait.words));
  // The daemon ends a reported dialog in its own time, so only what is spoken of one is judged.
  if (file !== undefined && !VAGUE_WORDS.test(file) && ![...standing, ...lingering].some(shows))
    fault('false', session, `the nudge file said "${file}" at ${at}`);
  const missing = standing.find((wait) => !wait.excuse && at < earliest(wait, wait.fewest - 1));
  if (file === undefined && missing) fault('lost', session, `${missing.key} had no nudge file at ${at}`);
}

export function check(run) {
  const faults = [];
  const fault = (kind, session, detail) => void faults.push({ kind, session, detail });
  const fates = {};
  for (const [wait, lines] of listen(run, fault)) {
    checkRepeats(wait, lines, fault);
    const fate = checkHeard(wait, lines, run.kills, fault) ?? wait.excuse ?? 'ended before its last reminder';
    fates[fate] = (fates[fate] ?? 0) + 1;
  }
  for (const prompt of run.prompts) checkAnswer(prompt, fault);
  for (const sighting of run.sightings) checkSighting(sighting, fault);
  return { faults, fates };
}
