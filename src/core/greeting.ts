// A reminder opens by greeting the person and naming the session, so a note that does the same would say it twice.

/** "Hey Sam," or "Hello!". Only a name may come between, so that "Hi-res export…" and "Hey can you…" stay whole. */
const GREETING =
  /^(?:[Hh]ey|[Hh]i|[Hh]ello)(?: (?:there|[A-ZÀ-Þ][^\s,.!:]*)(?: [A-ZÀ-Þ][^\s,.!:]*)?(?:[,.!:]| ?[—–]| -)|[,.!]) ?/;
const PLACE = /^(?:back )?over here(?: (?:on|in|at) .{1,100}?)?(?:[.!:] |(?<=session), | ?[—–] ?| - )/i;

/** With `isNamed` false, the note's own word on where it comes from is all that there is, and stays. */
export function withoutGreeting(note: string, isNamed: boolean): string {
  const rest = note.replace(GREETING, '');
  return (isNamed ? rest.replace(PLACE, '') : rest) || note;
}
