// The difference between two JSON values. Applying it keeps the identity of every part that did not change.

/** A new value, or the changed parts of an object or array. `keys` lists all its parts once any has come, gone or moved. */
export type Delta = { value: unknown } | { parts: [key: string, change: Delta][]; keys?: string[] };

const isComposite = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** An array's items go by their `id` if each has its own, so that one which moves is not sent again. */
function partsOf(value: object): Map<string, unknown> {
  if (!Array.isArray(value)) return new Map(Object.entries(value).filter(([, part]) => part !== undefined));
  const byId = new Map(value.filter((item) => typeof item?.id === 'string').map((item) => [item.id, item]));
  return byId.size === value.length ? byId : new Map(Object.entries(value));
}

/** Most parts are unchanged, and this finds that out without building anything. */
function isSame(before: unknown, after: unknown): boolean {
  if (before === after) return true;
  if (!isComposite(before) || !isComposite(after) || Array.isArray(before) !== Array.isArray(after)) return false;
  for (const key in after) {
    if (before[key] === after[key]) continue;
    if (!Object.hasOwn(before, key) || !isSame(before[key], after[key])) return false;
  }
  for (const key in before) if (before[key] !== undefined && !Object.hasOwn(after, key)) return false;
  return true;
}

/** Undefined when they are equal. */
export function changeBetween(before: unknown, after: unknown): Delta | undefined {
  if (isSame(before, after)) return undefined;
  if (!isComposite(before) || !isComposite(after) || Array.isArray(before) !== Array.isArray(after)) {
    return { value: after };
  }
  const [old, next] = [partsOf(before), partsOf(after)];
  const parts: [string, Delta][] = [];
  for (const [key, part] of next) {
    const change = changeBetween(old.get(key), part);
    if (change) parts.push([key, change]);
  }
  const keys = [...next.keys()];
  return isSame([...old.keys()], keys) ? { parts } : { parts, keys };
}

export function applyChange<Value>(before: Value | undefined, change: Delta | undefined): Value {
  if (!change) return before as Value;
  if ('value' in change) return change.value as Value;
  const [old, changed] = [partsOf(before as object), new Map(change.parts)];
  const parts = (change.keys ?? [...old.keys()]).map((key) => [key, applyChange(old.get(key), changed.get(key))]);
  return Array.isArray(before) ? (parts.map(([, part]) => part) as Value) : Object.fromEntries(parts);
}

/** Equal to `after`, and made of the parts of `before` wherever those are equal. */
export const keepUnchanged = <Value>(before: Value | undefined, after: Value): Value =>
  applyChange(before, changeBetween(before, after));
