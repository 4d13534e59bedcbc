/** In a session and in its view, a number is a clock time if its key is one of these, and no other number is. */
const TIME_KEY = /^(at|since)$|(At|Until)$/;

/** Moves every clock time in a session or a view. 0 stands for "never" and stays. An agent's request is left as it is. */
export function shiftTimes<Value>(value: Value, byMs: number): Value {
  if (Array.isArray(value)) return value.map((item) => shiftTimes(item, byMs)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, part]) => {
    if (typeof part === 'number') return [key, part > 0 && TIME_KEY.test(key) ? part + byMs : part];
    return [key, key === 'request' ? part : shiftTimes(part, byMs)];
  });
  return Object.fromEntries(entries);
}
