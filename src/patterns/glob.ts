/**
 * `*` is any run without a slash, `**` any run, `?` one character but a slash, and `[a-c]` one of those. A `**` between
 * slashes may be no folder at all. It follows every reading at once, so that no number of stars makes it backtrack.
 */
export function matchesGlob(glob: string, text: string): boolean {
  const tokens = glob.replace(/\/(\*{2,}\/)+/g, '/**/').match(/\*+|\[[^\]/]{1,64}\]|./gsu) ?? [];
  const reach = (places: Set<number>, place: number) => {
    places.add(place);
    if (tokens[place]?.startsWith('*')) places.add(place + 1);
    return places;
  };
  let places = reach(new Set(), 0);
  for (const character of text) {
    const next = new Set<number>();
    for (const place of places) {
      const token = tokens[place] ?? '';
      if (token.startsWith('*')) {
        if (token !== '*' || character !== '/') reach(next, place);
      } else if (fitsCharacter(token, character)) {
        reach(next, place + 1);
        if (token === '/' && tokens[place + 1] === '**' && tokens[place + 2] === '/') reach(next, place + 3);
      }
    }
    if (next.size === 0) return false;
    places = next;
  }
  return places.has(tokens.length);
}

function fitsCharacter(token: string, character: string): boolean {
  if (token === character) return true;
  if (character === '/') return false;
  if (token.length < 3) return token === '?';
  const isNegated = /^\[[!^]/.test(token);
  const ranges = [...token.slice(isNegated ? 2 : 1, -1).matchAll(/(.)(?:-(.))?/gsu)];
  return isNegated !== ranges.some(([, from = '', to = from]) => from <= character && character <= to);
}
