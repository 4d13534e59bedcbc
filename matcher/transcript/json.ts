import type { Line } from './types.ts';

export type Fields = Record<string, unknown>;

/** Any value as an object to look keys up in: empty, if it is no object. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

export function parseRecord(line: string): Fields | undefined {
  const json = line.trim(); // Takes a byte order mark too.
  if (!json.startsWith('{') || !json.endsWith('}')) return undefined;
  try {
    return JSON.parse(json);
  } catch {
    return undefined; // Cut by `tail`, or still being written.
  }
}

/** Whether a line lacks its closing brace. This is the only check on a line that is too long to parse. */
export function isCut(line: Line): boolean {
  return !/}\r?$/.test(line.text(line.length - 2));
}

export function timeOf({ timestamp }: Fields): number | undefined {
  return (typeof timestamp === 'string' && Date.parse(timestamp)) || undefined;
}
