// Telling an entry that an earlier version wrote from one that the person has adjusted.
import type { JsonObject } from '../../system/json.ts';
import type { HookEntry } from './types.ts';

interface WrittenEntry {
  matcher: unknown;
  handler: JsonObject;
}

const LIST_OF_NAMES = /^\w+(\|\w+)*$/;

const namesIn = (matcher: unknown) =>
  typeof matcher === 'string' && LIST_OF_NAMES.test(matcher) ? matcher.split('|') : undefined;

/**
 * The entry with what it lacks, or undefined when it lacks nothing. A timeout, a further name in the matcher, a pattern
 * and any other key are the person's, and stay. `async` decides whether a hook can answer, so it is ours.
 */
export function updatedEntry({ matcher, handler }: WrittenEntry, wanted: HookEntry): WrittenEntry | undefined {
  const { async, timeout } = wanted.options ?? {};
  const names = namesIn(matcher);
  const lacking = (namesIn(wanted.matcher) ?? []).filter((name) => names && !names.includes(name));
  const lacksTimeout = timeout !== undefined && handler.timeout === undefined;
  if (lacking.length === 0 && !lacksTimeout && Boolean(handler.async) === Boolean(async)) return undefined;
  return {
    matcher: names ? [...names, ...lacking].join('|') : matcher,
    handler: { ...handler, async, timeout: handler.timeout ?? timeout },
  };
}
