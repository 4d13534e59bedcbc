import type { Sentence } from './sentences.ts';

/** The list right after a sentence: for each item, the positions of its sentences. */
export function optionsAfter(sentences: readonly Sentence[], index: number): number[][] {
  let end = index + 1;
  if (sentences[index]?.kind === 'item' && !sentences[index]?.leadsOn) return [];
  while (sentences[end]?.kind === 'item') end++;
  // After a colon, as in "Would you like me to:", a sentence of prose may stand in place of the list.
  if (end === index + 1 && sentences[index]?.leadsOn && sentences[end]?.kind === 'prose') end++;
  return group(sentences, index + 1, end);
}

export function optionsBefore(sentences: readonly Sentence[], index: number): number[][] {
  let start = index;
  while (sentences[start - 1]?.kind === 'item') start--;
  return group(sentences, start, index);
}

function group(sentences: readonly Sentence[], start: number, end: number): number[][] {
  const items: number[][] = [];
  for (let index = start; index < end; index++) {
    if (index === start || sentences[index]?.block !== sentences[index - 1]?.block) items.push([]);
    items.at(-1)?.push(index);
  }
  return items;
}

/** An option's name, without the explanation after its dash, colon or bracket. */
export function shortened(option: string): string {
  const cut = option.slice(12).search(/ [-–—(] ?|[—：（]|:\** /);
  return cut === -1 ? option : option.slice(0, cut + 12);
}
