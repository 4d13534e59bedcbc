// Finds what "it" is: the sentence or list that an ask points at.
import { HIDDEN } from '../../private/spans.ts';
import { lengthOf } from './brief.ts';
import { firstOf, type Group, lastOf } from './groups.ts';
import { tellingWords } from './lack.ts';
import { type Passage, spaced } from './passage.ts';

/** A sentence, a list, or a list and the sentence that introduces it. */
export interface Subject {
  index?: number;
  group?: Group;
  /** A second sentence that helps, if there is room for it. */
  support?: number;
}

/** How many sentences before the ask are considered. */
const REACH = 20;
/** A sentence that scores within this of the best is as likely to be meant. Twice this, if it advises or echoes the ask. */
const CLOSE_SCORE = 1.5;
const STEM_CHARS = 5;
const SLIGHT_LENGTH = 26;
const SLIGHT_WORDS = 3;

/** What each sign adds to a candidate's score. */
const WEIGHT = {
  perBlockAway: -0.55,
  perSentenceAway: -0.1,
  besideAsk: 1.8,
  opensParagraph: 0.8,
  bold: 1,
  advice: 2.2,
  proposal: 1.2,
  aside: -1.6,
  /** What a title's words count for the sentence or list under it. */
  titleFactor: 1.3,
  perSharedWord: 1.2,
  pointsBack: -2,
  slight: -2,
  notProse: -1.5,
  leadsIntoCode: -2.2,
  steps: 0.8,
  listForPlural: 2.5,
  /** "These" right after a sentence of the same paragraph seldom reaches past it. */
  besidePlural: 1.5,
};

/** The best candidate before the ask, or else the sentence after it. `isFree` says which sentences may be chosen. */
export function subjectOf(
  passage: Passage,
  groups: readonly Group[],
  ask: number,
  isFree: (index: number) => boolean,
): Subject {
  const { sentences } = passage;
  const stems = stemsOf(passage, ask);
  const blockOf = (index: number) => sentences[Math.floor(index)]?.block ?? 0;
  const marked = (index: number) => {
    const has = (list: 'advice' | 'proposals' | 'asides') => passage.has(passage.words(index), list);
    return (
      (has('advice') ? WEIGHT.advice : has('proposals') ? WEIGHT.proposal : 0) + (has('asides') ? WEIGHT.aside : 0)
    );
  };
  const lengthAt = (index: number) => lengthOf(sentences[index]?.text.replaceAll('*', '') ?? '');
  const shares = (index: number) => Math.min(2, stems.filter((stem) => passage.words(index).includes(stem)).length);
  const isTitle = (index: number) => {
    const { kind, text, leadsOn } = sentences[index] ?? {};
    return (
      kind === 'heading' ||
      (kind === 'prose' && passage.opensBlock(index) && (leadsOn || text?.endsWith('**')) && lengthOf(text ?? '') < 40)
    );
  };
  // A list counts as one block, however long it is.
  const away: number[] = [];
  for (let index = ask - 1, blocks = -1; index >= 0; index--) {
    const isOneList = sentences[index]?.kind !== 'prose' && sentences[index]?.kind === sentences[index + 1]?.kind;
    if (blockOf(index) !== blockOf(index + 1) && !isOneList) blocks++;
    away[index] = WEIGHT.perBlockAway * Math.max(0, blocks) + WEIGHT.perSentenceAway * Math.min(8, ask - index - 1);
  }

  const candidates: (Subject & { score: number })[] = [];
  const consider = (subject: Subject, score: number) => candidates.unshift({ ...subject, score });
  const isPlural = passage.has(passage.words(ask), 'plurals');
  const leads = new Set<number>();
  for (const group of groups) {
    const [first, last] = [Math.floor(firstOf(group)), Math.floor(lastOf(group))];
    if (last >= ask || ask - last > REACH || !isFree(first)) continue;
    // Rows that are all hidden name nothing.
    if (group.members.every(({ name }) => name?.() === HIDDEN)) continue;
    if (group.members.length < 2 && !sentences[first - 1]?.leadsOn) continue;
    if ((group.form === 'bold' || group.form === 'headings') && !isPlural) continue;
    const lead = sentences[first - 1]?.leadsOn || sentences[first - 1]?.kind === 'heading' ? first - 1 : undefined;
    const signs = lead === undefined ? 0 : marked(lead) * WEIGHT.titleFactor + shares(lead) * WEIGHT.perSharedWord;
    const isAside = group.members.slice(0, 2).every((member) => passage.has(passage.words(member.index), 'asides'));
    const isWeak = lead !== undefined && opensWithPointer(passage, lead);
    const index = lead !== undefined && isFree(lead) && !isTitle(lead) && !isWeak ? lead : undefined;
    if (lead !== undefined) leads.add(lead);
    const form =
      group.form === 'headings' || group.form === 'bold'
        ? WEIGHT.notProse
        : group.form === 'numbered'
          ? WEIGHT.steps
          : 0;
    consider(
      { index, group },
      (away[last] ?? 0) +
        signs +
        form +
        (isAside ? 2 * WEIGHT.aside : 0) +
        (isPlural ? WEIGHT.listForPlural : 0) +
        (isWeak && group.form !== 'numbered' ? WEIGHT.pointsBack / 2 : 0),
    );
  }
  for (let index = Math.max(0, ask - REACH); index < ask; index++) {
    const sentence = sentences[index];
    if (!sentence || sentence.kind === 'shown' || sentence.mark || leads.has(index) || !isFree(index)) continue;
    if (passage.opensWith(index, 'alternatives')) continue;
    const isSlight =
      lengthAt(index) < SLIGHT_LENGTH ||
      sentence.text[0] === '(' ||
      (passage.isEnglish && tellingWords(spaced(sentence.text)).length < SLIGHT_WORDS);
    if (isTitle(index) && (isSlight || sentence.leadsOn)) continue;
    const signs: [boolean | undefined, number][] = [
      [blockOf(index) === blockOf(ask), WEIGHT.besideAsk],
      [passage.opensBlock(index), WEIGHT.opensParagraph],
      [sentence.kind === 'prose' && proposesInBold(passage, sentence.text), WEIGHT.bold],
      [index === ask - 1, WEIGHT.opensParagraph],
      [isPlural && index === ask - 1 && blockOf(index) === blockOf(ask), WEIGHT.besidePlural],
      [opensWithPointer(passage, index), WEIGHT.pointsBack],
      [isSlight && !picksLabel(passage, index), WEIGHT.slight],
      [sentence.kind !== 'prose', WEIGHT.notProse],
      [sentence.leadsOn, WEIGHT.leadsIntoCode],
    ];
    const score = signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), away[index] ?? 0);
    const titled = isTitle(index - 1) ? marked(index - 1) * WEIGHT.titleFactor : 0;
    consider({ index }, score + marked(index) + titled + shares(index) * WEIGHT.perSharedWord);
  }
  const next = sentences[ask + 1];
  const followsOn =
    next?.kind === 'prose' && next.block === blockOf(ask) && !next.mark && next.text.includes(' ') && isFree(ask + 1);
  const [best, ...rest] = candidates.sort((one, other) => other.score - one.score);
  if (!best) return followsOn ? { index: ask + 1 } : {};
  const helps = ({ index, group, score }: (typeof rest)[number]) =>
    index !== undefined &&
    !group &&
    score > best.score - CLOSE_SCORE * (marked(index) >= WEIGHT.advice || shares(index) > 0 ? 2 : 1) &&
    sentences[index]?.kind === 'prose' &&
    lengthAt(index) >= SLIGHT_LENGTH &&
    !passage.has(passage.words(index), 'asides');
  const supports = rest.filter(helps);
  const support = supports.find(({ index = 0 }) => marked(index) >= WEIGHT.advice) ?? supports[0];
  const isEnough =
    best.group || (marked(best.index ?? 0) >= WEIGHT.advice && lengthAt(best.index ?? 0) > 2 * SLIGHT_LENGTH);
  return { ...best, support: isEnough ? undefined : support?.index };
}

/** "I recommend B" is short, and yet the heart of its message. */
const picksLabel = (passage: Passage, index: number) =>
  passage.has(passage.words(index), 'advice') && /.\b[A-H1-9]\b/.test(passage.sentences[index]?.masked ?? '');

function proposesInBold(passage: Passage, text: string): boolean {
  const bold = text.startsWith('**') ? spaced(text.split('**')[1] ?? '') : '';
  // A number marks one of a series, and the last of those is no likelier than the others.
  if (/\d/.test(bold) || passage.has(bold, 'asides')) return false;
  return passage.has(bold, 'advice') || passage.has(bold, 'proposals');
}

/** A sentence that begins with "This", "It" or "And" needs a subject itself. "So" draws a conclusion, and stands alone. */
const opensWithPointer = (passage: Passage, index: number) =>
  !passage.words(index).startsWith(' so ') &&
  (['pointers', 'plurals', 'connectives'] as const).some((list) => passage.opensWith(index, list));

/** The starts of the ask's telling words, or pairs of characters where there are no spaces. */
function stemsOf(passage: Passage, ask: number): string[] {
  const words = tellingWords(passage.words(ask));
  const stems = words.flatMap((word) =>
    word.charCodeAt(0) >= 0x3040
      ? (word.match(/[\u30a1-\ud7a3]{2}/g) ?? [])
      : word.length > 3
        ? [` ${word.slice(0, STEM_CHARS)}`]
        : [],
  );
  return [...new Set(stems)];
}
