/** In a session and in its view, a number is a clock time if its key is one of these, and no other number is. */
const TIME_KEY = /^(at|since)$|(At|Until)$/;

/** Changes every clock time in a session or a view. 0 stands for "never" and stays. An agent's request is left as it is. */
export function mapTimes<Value>(value: Value, change: (time: number, key: string) => number): Value {
  if (Array.isArray(value)) return value.map((item) => mapTimes(item, change)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, part]) => {
    if (typeof part === 'number') return [key, part > 0 && TIME_KEY.test(key) ? change(part, key) : part];
    return [key, key === 'request' ? part : mapTimes(part, change)];
  });
  return Object.fromEntries(entries);
}

export const shiftTimes = <Value>(value: Value, byMs: number) => mapTimes(value, (time) => time + byMs);
