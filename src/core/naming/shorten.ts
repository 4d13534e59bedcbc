// Shortens titles for the ear or a status line, and keeps the words at which each parts from the others.
import { withoutParticle } from './joining-words.ts';
import { WORD_LENGTH, type Word, wordsOf } from './words.ts';

const OPENING_LENGTH = 4 * WORD_LENGTH;
/** A cut that saves one word is not worth that word. */
const WHOLE_LENGTH = 5 * WORD_LENGTH;
const MOST_FORKS = 2;
/** Only a title that is one endless word, such as a link, is this long. */
const MAX_PART_LENGTH = 100;
/** A cut may leave one of these without its partner. */
const PAIRED = /[\p{Ps}\p{Pe}"`«»“”]/gu;

/** The titles that begin with the same telling words, by their next one. A title's end is the empty word. */
type Tree = Map<string, Tree>;

/** A short form of each title, in their order. Takes time linear in their words. */
export function shorten(titles: string[]): string[] {
  const root: Tree = new Map();
  const walked = new Map(
    [...new Set(titles)].map((title) => {
      const words = wordsOf(title);
      return [title, { words, path: plant(root, words) }];
    }),
  );
  const short = new Map<string, string>();
  for (const [title, { words, path }] of walked) short.set(title, shortFormOf(title, words, forksOn(path)));
  return titles.map((title) => short.get(title) ?? title);
}

/** The first telling words that fit in `room`, beside the last at which it parts from `others`. One word may be longer. */
export function abbreviate(title: string, others: string[], room: number): string {
  const root: Tree = new Map();
  const path = plant(root, wordsOf(title));
  for (const other of others) plant(root, wordsOf(other));
  const telling = path.map(({ word }) => word);
  const fork = forksOn(path).at(-1);
  for (let count = telling.length; count >= 0; count--) {
    const opening = title.slice(telling[0]?.start, telling[count - 1]?.end ?? 0);
    const rest = fork && telling.indexOf(fork) >= count ? title.slice(fork.start, fork.end) : '';
    const text = `${opening} ${rest}`.trim();
    if (text && ([...text].length <= room || count === 0)) return text;
  }
  return title;
}

const forksOn = (path: ReturnType<typeof plant>) =>
  path.filter(({ choices }) => choices.size > 1).map(({ word }) => word);

/** Adds a title to the tree. Returns each of its telling words, with what any title has in that place. */
function plant(root: Tree, words: Word[]) {
  let tree = root;
  const path = words
    .filter(({ isTelling }) => isTelling)
    .map((word) => {
      const choices = tree;
      tree = choices.get(word.sound) ?? new Map();
      choices.set(word.sound, tree);
      return { word, choices };
    });
  tree.set('', new Map());
  return path;
}

function shortFormOf(title: string, words: Word[], forks: Word[]): string {
  const telling = words.filter(({ isTelling }) => isTelling);
  const opening = openingOf(words);
  const kept = new Set([...opening, ...forks.filter((word) => !opening.includes(word)).slice(-MOST_FORKS)]);
  // Neighbours are said with what joins them in the title. A pause stands for the words that are left out.
  const parts: { start: number; end: number }[] = [];
  for (const [index, word] of telling.entries()) {
    if (!kept.has(word)) continue;
    const last = parts.at(-1);
    if (last && last.end === telling[index - 1]?.end) last.end = word.end;
    else parts.push({ start: word.start, end: word.end });
  }
  const said = parts.map(({ start, end }) => {
    const text = title.slice(start, end).replace(PAIRED, '');
    return cutTo(end === telling.at(-1)?.end ? text : withoutParticle(text), MAX_PART_LENGTH);
  });
  return said.join(', ') || cutTo(title, MAX_PART_LENGTH);
}

/** The first few telling words. One alone, as in "Fix all of the", would tell too little. */
function openingOf(words: Word[]): Word[] {
  const start = words.findIndex(({ isTelling }) => isTelling);
  const body = words.slice(start, words.findLastIndex(({ isTelling }) => isTelling) + 1);
  const room = body.reduce((sum, { length }) => sum + length, 0) <= WHOLE_LENGTH ? Infinity : OPENING_LENGTH;
  const opening: Word[] = [];
  let used = 0;
  for (const word of body) {
    used += word.length;
    const isNeeded = opening.length === 0 || (opening.length === 1 && word.length <= WORD_LENGTH);
    if (used > room && !isNeeded) break;
    if (word.isTelling) opening.push(word);
  }
  return opening;
}

export const cutTo = (text: string, length: number) => [...text].slice(0, length).join('').trim();
