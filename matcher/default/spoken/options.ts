// Which of a message's groups an ask is about, and what to call their members.
import { briefName, lengthOf } from './brief.ts';
import { firstOf, type Group, labelOf, lastOf, type Member } from './groups.ts';
import { tellingWords } from './lack.ts';
import { type Passage, spaced } from './passage.ts';
import type { Script } from './script.ts';

const MAX_OPTIONS = 6;
/** Each option gets this much, even if the line then runs over its budget. */
const LEAST_ROOM = 32;
/** An option is seldom understood in less, so the line may run over by `STRETCH` to give each this much. */
const FAIR_ROOM = 60;
const STRETCH = 45;
/** A code that the message itself gave to something, as in "Q-7" or "TC01". */
const CODE = /\b[A-Z][A-Z-]{0,10}\d{1,3}\b/g;
/** A group that ends further than this many sentences before an ask is about something else. */
const REACH = 14;

/** The group that begins right after a sentence, or after one more that leads into it. */
export function groupAfter({ sentences }: Passage, groups: readonly Group[], index: number): Group | undefined {
  const [sentence, next] = [sentences[index], sentences[index + 1]];
  if (sentence?.kind === 'item' && !sentence.leadsOn) return undefined;
  const start = index + (next?.kind === 'prose' && next.leadsOn ? 2 : 1);
  return groups.find((group) => {
    const first = Math.floor(firstOf(group));
    const isNext =
      first === start || first === index + 1 || (sentences[start]?.kind === 'shown' && first === start + 2);
    return isNext && (group.members.length > 1 || sentences[first]?.kind === 'item');
  });
}

/** The last group that the message itself sets out as options. */
export const namedOptions = (groups: readonly Group[]) =>
  groups.findLast(({ form, members }) => form === 'options' && members.length > 1);

/** The group that a choice at that sentence is most likely among. */
export function groupBefore(passage: Passage, groups: readonly Group[], index: number): Group | undefined {
  const isChecklist = (group: Group) => passage.prefix(firstOf(group)).includes('[');
  const before = groups.filter((group) => lastOf(group) < index && group.members.length > 1 && !isChecklist(group));
  const near = before.filter((group) => index - lastOf(group) <= REACH);
  const isIntroduced = (group: Group) => {
    const lead = passage.sentences[Math.floor(firstOf(group)) - 1];
    return lead?.leadsOn && lead.text.length > 20 && lead.kind === 'prose';
  };
  // What lies under a run's last member, such as its pros and cons, is part of that member.
  const isDetail = (group: Group) =>
    !isIntroduced(group) &&
    near.some((outer) => outer !== group && firstOf(outer) < firstOf(group) && holdsBlocks(outer, before));
  const outermost = near.filter((group) => !isDetail(group));
  return outermost.findLast(({ form }) => form !== 'headings') ?? outermost.at(-1);
}

function holdsBlocks(outer: Group, groups: readonly Group[]): boolean {
  const isInside = (group: Group) => firstOf(group) > firstOf(outer) && firstOf(group) < lastOf(outer);
  return outer.form !== 'headings' && groups.some(isInside);
}

/** The members that a sentence names only by their labels: "option B", "#2". */
export function mentioned(passage: Passage, groups: () => readonly Group[], index: number): Member[] {
  const masked = passage.sentences[index]?.masked ?? '';
  const text = masked.replaceAll('*', '');
  if (!/\d|.\b[A-H]\b/.test(text)) return [];
  const members = coded(passage, text, index);
  let group: Group | undefined;
  for (const { 0: label, index: at } of text.matchAll(
    /(?<![\w./+-])(?:\d{1,2}|[A-H])(?![\w/+'’-]|\.\d| ?[(（:：](?!or ))/g,
  )) {
    const word =
      text
        .slice(Math.max(0, at - 16), at)
        .replace(/ ?#?$/, '')
        .toLowerCase()
        .split(' ')
        .at(-1) ?? '';
    const isLoose =
      text[at - 1] === '#' ||
      masked.includes(`**${label}**`) ||
      (text.startsWith(`(${label})`, at - 1) && !text.includes(', or (')) ||
      (label >= 'A' && at > 0) ||
      passage.has(spaced(word), 'options') ||
      passage.has(spaced(word), 'steps');
    const holding = groups().filter((each) => each.members.some((one) => one.label === label && one.index < index));
    const fitting = holding.filter(
      (each) => each.word && word.endsWith(each.word) && (each.members.length > 1 || each.form === 'options'),
    );
    const loose = isLoose ? holding : holding.filter((each) => each === group);
    const candidates = fitting.length > 0 ? fitting : loose;
    group = candidates.findLast((each) => each.members.length > 1) ?? candidates.at(0) ?? group;
    const member = candidates.length > 0 && group?.members.find((each) => each.label === label);
    if (member && !members.includes(member)) members.push(member);
  }
  return members;
}

/** The earlier items that options speak of only by their labels, as in "A: do 1 and 2" or "1: ship option B". */
export function namedIn(passage: Passage, groups: readonly Group[], options: Group): Member[] {
  if (!options.members.every(({ label = '' }) => label >= 'A')) {
    const earlier = groups.filter((group) => group.form === 'options' && lastOf(group) < firstOf(options));
    return [...new Set(options.members.flatMap(({ index }) => mentioned(passage, () => earlier, index)))];
  }
  const numbers = options.members.flatMap(({ index }) => passage.words(index).split(' '));
  const items = groups.findLast((group) => group.form === 'numbered' && lastOf(group) < firstOf(options));
  const counted = items?.members.filter(({ label = '' }) => numbers.includes(label)) ?? [];
  return counted.length > 1 ? counted : [];
}

/** The items before that position which begin with a code that the text has. */
function coded({ sentences }: Passage, text: string, before: number): Member[] {
  return [...new Set(text.match(CODE))].flatMap((code) => {
    const index = sentences.findLastIndex(
      (each, at) => at < before && /^\**([A-Z\d-]+)\**(?::| [-–—])/.exec(each.text)?.[1] === code,
    );
    return index === -1 ? [] : [{ index }];
  });
}

/**
 * Adds the members' names, which share the room that is left. With `numbered`, a list's own numbers are said too.
 * They stay whole if the line then runs over by no more than `overrun`.
 */
export function addMembers(
  script: Script,
  passage: Passage,
  all: readonly Member[],
  numbered: boolean,
  overrun = 0,
): void {
  const members = all.slice(0, MAX_OPTIONS).filter(({ index }) => !script.has(index));
  const named = members.map((member) => ({ member, ...nameOf(passage, member, numbered) }));
  const isTight = named.reduce((sum, { label, name }) => sum + lengthOf(label + name) + 2, 0) > script.room() + overrun;
  // The short ones go first, so that the long ones get what they leave.
  const order = named.toSorted((one, other) => one.name.length - other.name.length);
  order.forEach(({ member, label, short, name, title, or }, done) => {
    const lead = isTight && member !== members[0] ? short : label;
    const shareOf = (left: number) => left / (order.length - done) - lead.length - 2;
    const room = Math.max(LEAST_ROOM, shareOf(script.room()), Math.min(FAIR_ROOM, shareOf(script.room() + STRETCH)));
    const text = !isTight
      ? briefName(name, Number.POSITIVE_INFINITY)
      : title && lengthOf(name) > room && lengthOf(title) <= room * 1.5 && lengthOf(title) >= room / 5
        ? title
        : briefName(name, room);
    if (text) script.add(member.index, lead + text + or);
  });
}

/**
 * `label` and `short` are two ways to introduce the name, and `title` is the part of the name that was in bold.
 * `or` leads to the next member.
 */
function nameOf(passage: Passage, member: Member, numbered: boolean) {
  const { index } = member;
  const text = member.name?.() ?? passage.safe(index);
  const found = labelOf(text, passage);
  const own = found?.isMarked ? found : undefined;
  const short = own || (numbered && member.label && !found) ? `${own?.label ?? member.label}: ` : '';
  const label = own?.word
    ? `${own.word}${own.word < '\u3040' || text.includes(`${own.word} `) ? ' ' : ''}${short}`
    : short;
  const rest = text
    .slice(own?.length ?? 0)
    .trim()
    .replace(/^\([^()]*\)(?: [-–—]|:) /, '');
  // A label that stands alone, as a heading may, is explained by what follows.
  const isBare =
    !member.name && /^(?:[(（][^()（）]*[)）])?[.:：]?$/.test(rest) && passage.sentences[index + 1]?.kind !== 'shown';
  // So is a short title that leads into its own list.
  const isTitle =
    !member.name &&
    passage.sentences[index]?.leadsOn &&
    lengthOf(rest) < LEAST_ROOM &&
    passage.prefix(index + 1).search(/\S/) > Math.max(0, passage.prefix(index).search(/\S/));
  const whole = isBare ? passage.safe(index + 1) : isTitle ? `${rest} ${passage.safe(index + 1)}` : rest;
  const or = whole.endsWith(' or') ? ', or' : '';
  const name = whole.replace(/,? (?:or|and)$|[,;]$/, '');
  const bold = /^\*\*(.+?)\*\*/.exec(passage.sentences[index]?.text ?? '')?.[1] ?? '';
  const title = text.startsWith(bold)
    ? bold
        .slice(own?.length ?? 0)
        .replace(/[:：]$/, '')
        .trim()
    : '';
  return { label, short, name, or, title: tellingWords(spaced(title)).length > 0 ? title : '' };
}
