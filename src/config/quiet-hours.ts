/** In minutes after local midnight. A span may cross midnight. */
interface Span {
  from: number;
  to: number;
}

const DAY_MINUTES = 24 * 60;
const NAMED_TIMES = new Map([
  ['midnight', 0],
  ['noon', 12 * 60],
]);

/** "22:00-07:00", "22–7" or "10:30pm to 7 am". Undefined for anything else, and for a span with no length. */
export function parseSpan(text: string): Span | undefined {
  const ends = text
    .trim()
    .toLowerCase()
    .replace(/^from\s+/, '')
    .split(/[-–—]|\bto\b|\buntil\b/)
    .map((end) => end.trim());
  // In "1-3pm" the first hour could be either of two, and a wrong guess would silence half a day.
  const [first = '', second = ''] = ends;
  if ([first, second].some(hasHalfDay) && [first, second].some(isBareHour)) return undefined;
  const [from, to] = ends.map(parseTimeOfDay);
  if (ends.length !== 2 || from === undefined || to === undefined) return undefined;
  const start = from % DAY_MINUTES;
  return start === to ? undefined : { from: start, to };
}

const hasHalfDay = (time: string) => /[ap]\.?m/.test(time);
const isBareHour = (time: string) => /^([1-9]|1[0-2])([:.]\d\d)?$/.test(time);

function parseTimeOfDay(text: string): number | undefined {
  const match = /^(\d{1,2})(?:[:.h]?([0-5]\d)|h)?\s*(?:([ap])\.?m\.?)?$/.exec(text);
  if (!match) return NAMED_TIMES.get(text);
  const [hour, minute, half] = [Number(match[1]), Number(match[2] ?? 0), match[3]];
  if (half && (hour < 1 || hour > 12)) return undefined;
  const minutes = (half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour) * 60 + minute;
  return minutes <= DAY_MINUTES ? minutes : undefined;
}

/** By the local clock. A span includes its first minute and not its last. */
export function isQuietHour(hours: readonly Span[], now: number): boolean {
  const date = new Date(now);
  const minute = date.getHours() * 60 + date.getMinutes();
  return hours.some(({ from, to }) => (from < to ? minute >= from && minute < to : minute >= from || minute < to));
}

/** "22:00-07:00" */
export function formatSpan({ from, to }: Span): string {
  const pad = (number: number) => String(number).padStart(2, '0');
  return [from, to].map((minutes) => `${pad(Math.floor(minutes / 60))}:${pad(minutes % 60)}`).join('-');
}
