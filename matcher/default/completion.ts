import { LANGUAGES } from '../languages/index.ts';
import { lastBlocks } from './blocks.ts';
import { createFinder } from './finder.ts';
import { languagesOf } from './languages.ts';
import { splitSentences } from './sentences.ts';

/** A message as short as "Fertig." may have nothing that tells its language. */
const TOO_SHORT_TO_TELL = 24;

/** Whether the message says that the work is complete. The last sentence that speaks of that decides. */
export function reportsCompletion(message: string, tables = LANGUAGES): boolean {
  const blocks = lastBlocks(message);
  const text = blocks.map((block) => block.text).join(' ');
  const languages = text.length < TOO_SHORT_TO_TELL ? tables : languagesOf(text, tables);
  const { sentences, find } = createFinder(splitSentences(blocks, languages), languages);
  for (const sentence of sentences.toReversed()) {
    if (find(sentence, 'unfinished')) return false;
    // A list's item is about one step, and not the whole.
    if (sentence.kind === 'item') continue;
    if (find(sentence, 'closers')) return true;
    if (!sentence.mark && find(sentence, 'completions') && !find(sentence, 'provisos')) return true;
  }
  return false;
}
