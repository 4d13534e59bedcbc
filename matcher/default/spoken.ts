// Chooses what to tell of a message that waits: its ask word for word, and the least that makes it answerable.
import type { Language } from '../languages/types.ts';
import { MAX_SPOKEN_CHARS, MAX_WRITTEN_CHARS } from '../limits.ts';
import { cutAtWord, saySafe } from '../speech.ts';
import { lastWords, type Words } from '../tail.ts';
import { showSafe } from '../written.ts';
import type { Block } from './blocks.ts';
import type { PhraseFinder } from './finder.ts';
import type { Finding } from './judge.ts';
import type { Sentence } from './sentences.ts';
import { brief, lengthOf } from './spoken/brief.ts';
import { commandAfter, lastCommand, patchedFile } from './spoken/code.ts';
import { gist } from './spoken/gist.ts';
import { type Group, groupsOf, type Member } from './spoken/groups.ts';
import { type Lack, lackOf, pointsOutside } from './spoken/lack.ts';
import { addMembers, groupAfter, groupBefore, mentioned, namedIn, namedOptions } from './spoken/options.ts';
import { type Passage, passageOf } from './spoken/passage.ts';
import { type Script, startScript } from './spoken/script.ts';
import { subjectOf } from './spoken/subject.ts';
import { toWords } from './words.ts';

const SHORT_ASK_CHARS = 28;
/** An ask over this length says what it is about, and the list after it is only detail. */
const FULL_ASK_LENGTH = 90;
const SHORT_REQUEST_LENGTH = 45;
const SHORT_LEAD_LENGTH = 80;
/** A sentence of context gets this much, even if the line then runs over its budget. */
const LEAST_SENTENCE_ROOM = 95;
/** The same for one that shares the line with a list. */
const LEAST_SUBJECT_ROOM = 80;
/** How far a second sentence of context may stretch the line. */
const SUPPORT_OVERRUN = 25;
/** A list that is only the subject is told by this many of its items. */
const SUBJECT_ITEMS = 3;
/** Fewer items are told rather than each in less room than this. */
const SUBJECT_ITEM_ROOM = 60;
/** How many sentences before an ask may hold its options. */
const PROSE_REACH = 3;
/** How far a further ask may stretch the line. */
const ASK_OVERRUN = 50;

/** What the steps below share. */
interface Draft {
  message: string;
  passage: Passage;
  script: Script;
  /** Found on first use, since most asks need none. */
  groups(): readonly Group[];
  asks: readonly number[];
}

/** `findings` are the asks, first to last. */
export function spokenAsk(
  finder: PhraseFinder,
  findings: readonly Finding[],
  { message, blocks, languages }: { message: string; blocks: readonly Block[]; languages: readonly Language[] },
): Words {
  const passage = passageOf(finder.sentences, blocks, languages);
  const { index: main, matched, rule } = mainAsk(passage.sentences, findings);
  const ask = passage.safe(main);
  if (ask.length > MAX_SPOKEN_CHARS && (saySafe([ask])[0] ?? '').length > MAX_SPOKEN_CHARS)
    return cutLongAsk(ask, matched);

  let found: Group[] | undefined;
  const groups = () => {
    found ??= groupsOf(passage);
    return found;
  };
  const script = startScript(main, ask);
  const asks = findings.map(({ index }) => index);
  const draft = { message, passage, script, groups, asks };
  // An ask that ends in a colon says nothing without what follows it.
  const others = asks.filter((index) => index !== main && !passage.sentences[index]?.leadsOn).toReversed();
  const isTelling = (index: number) => ['lead', 'nothing'].includes(lackOf(passage, index));

  const own = lackOf(passage, main);
  // A short instruction is often given right after its reason.
  const followsReason = rule === 'request' && !passage.opensBlock(main) && lengthOf(ask) <= SHORT_REQUEST_LENGTH;
  const lack = own === 'nothing' && followsReason ? 'lead' : own;
  if (rule === 'request') addParent(draft, main);
  const hasList = lack !== 'number' && addFollowing(draft, main, lack);
  const isProse = (index: number) => Number(passage.sentences[index]?.kind === 'prose');
  const telling = others.filter(isTelling).sort((one, other) => isProse(other) - isProse(one));
  const isTold =
    telling.filter((index, rank) => script.add(index, passage.safe(index), rank < 2 ? ASK_OVERRUN : 0)).length > 0;
  // The questions of the last paragraph come before anything that only explains them.
  const lastBlock = passage.sentences[asks.at(-1) ?? main]?.block;
  for (const index of others)
    if (passage.sentences[index]?.block === lastBlock && passage.sentences[index]?.mark)
      script.add(index, passage.safe(index), hasList ? undefined : ASK_OVERRUN);
  const isFull = isTold && lack !== 'number' && lack !== 'options' && script.room() < LEAST_SUBJECT_ROOM / 2;
  // "Or would you rather…?" leans on the ask before it, and on nothing else.
  const isAfterthought = isTold && lack === 'options' && passage.opensWith(main, 'alternatives');
  if (!hasList && !isFull && !isAfterthought) addLacking(draft, main, lack);
  if (rule === 'question-mark' && passage.sentences[main - 1]?.mark && !passage.opensBlock(main))
    script.add(main - 1, passage.safe(main - 1), 0);
  for (const index of asks)
    if (passage.sentences[index]?.leadsOn && script.has(index + 1)) script.add(index, passage.safe(index), ASK_OVERRUN);
  for (const index of others) script.add(index, passage.safe(index), index === asks.at(-1) ? undefined : 0);
  return script.words();
}

/** What follows an ask often only rewords it or adds an "or", so the first of the last run of asks is the main one. */
function mainAsk(sentences: readonly Sentence[], asks: readonly Finding[]): Finding {
  return asks.reduceRight((main, ask) => {
    const between = sentences.slice(ask.index + 1, main.index);
    const isSameRun = between.every(({ kind }) => kind === 'item');
    const { leadsOn, text } = sentences[ask.index] as Sentence;
    const isSlight = ask.rule === 'request' ? !leadsOn : ask.rule === 'question-mark' && text.length < SHORT_ASK_CHARS;
    const isWeaker = isSlight && main.rule !== ask.rule;
    const outranks = main.rule === 'request' && ask.rule === 'question';
    return main.rule !== 'own-waiting-phrase' && (outranks || (isSameRun && !isWeaker)) ? ask : main;
  });
}

/** Cuts an ask that is too long to speak. It keeps the start if the matched words are there, and otherwise the end. */
function cutLongAsk(ask: string, matched: string): Words {
  const tail = cutAtWord(saySafe([ask])[0] ?? '', MAX_SPOKEN_CHARS);
  if (!toWords(tail.slice(0, MAX_SPOKEN_CHARS / 2)).includes(matched)) return lastWords([ask]);
  return { tail, written: cutAtWord(showSafe(ask), MAX_WRITTEN_CHARS) };
}

/** Adds the list or the sentence that an ask leads into. False if there is none. */
function addFollowing(draft: Draft, index: number, lack: Lack): boolean {
  const { passage, script } = draft;
  const { leadsOn, text } = passage.sentences[index] as Sentence;
  const next = passage.sentences[index + 1];
  const isFull = () => lengthOf(passage.safe(index)) > FULL_ASK_LENGTH && !passage.has(passage.words(index), 'choices');
  const command = leadsOn ? commandAfter(draft.message, text) : undefined;
  if (command !== undefined) return command !== '' && script.add(index + 0.5, command);
  // An ask with an "or" has its own options, so a list after it is detail, and its pointer means something earlier.
  const pointsBack = lack === 'subject' && passage.has(passage.words(index), 'alternatives');
  if (!next || (!leadsOn && (pointsBack || (lack === 'nothing' && isFull())))) return false;
  const isPlain = next.kind === 'prose' && !next.leadsOn && !/^[*(]|\d|\b[A-H]\b/.test(next.text);
  const group = isPlain ? undefined : groupAfter(passage, draft.groups(), index);
  if (group) {
    addGroup(draft, group, leadsOn ? ASK_OVERRUN : 0);
    addMembers(script, passage, namedIn(passage, draft.groups(), group), true);
  } else if (leadsOn && next.kind !== 'heading')
    return script.add(index + 1, brief(passage.safe(index + 1), roomFor(script)));
  return group !== undefined;
}

function addLacking(draft: Draft, ask: number, lack: Lack): void {
  const { passage, script, groups, asks } = draft;
  const said = asks.filter(script.has);
  const first = Math.min(ask, ...said);
  if ((lack === 'options' || lack === 'number') && addOptions(draft, first, said)) return;
  const labelled = said.flatMap((index) => mentioned(passage, groups, index));
  // In "Push it, or look at #4 first?", the label does not explain the pointer.
  if (labelled.length > 0 && !pointsBeforeLabel(passage.words(ask))) addMembers(script, passage, labelled, true);
  else if (lack === 'lead' && passage.sentences[first - 1]?.kind !== 'item') addLead(draft, first - 1);
  else if (lack !== 'nothing') addSubject(draft, ask);
}

const pointsBeforeLabel = (words: string) => pointsOutside(words.split(/ (?:\d+|[b-h]) /)[0] ?? '');

/** False if the message sets out no options. `said` are the asks that are in the line. */
function addOptions(draft: Draft, ask: number, said: readonly number[]): boolean {
  const { passage, groups } = draft;
  const named = namedOptions(groups());
  const namesOptions = (index: number) =>
    passage.words(index).indexOf(' or ') > 0 && lackOf(passage, index) === 'nothing';
  if (!named && said.some(namesOptions)) return true;
  // Between two asks, a sentence with an "or" is nearer than any list before them.
  if (!named && said.some((each) => each > ask + 1) && addProseOptions(draft, ask, 0)) return true;
  const group = named ?? groupBefore(passage, groups(), ask);
  const isBeside = named !== undefined || passage.sentences[ask - 1]?.kind !== 'prose';
  if (!(group && isBeside) && addProseOptions(draft, ask, group ? 1 : PROSE_REACH)) return true;
  // A plain list that is parted from the ask by its own paragraph is seldom what it chooses from.
  if (
    !group ||
    (!isBeside && group.form === 'list' && !passage.opensBlock(ask) && !passage.has(passage.words(ask - 1), 'advice'))
  )
    return false;
  addGroup(draft, group);
  addAdvice(draft, ask - 1);
  return true;
}

/** A list's numbers are said only if something outside it speaks of a number. */
function addGroup({ passage, script, asks }: Draft, { members }: Group, overrun = 0): void {
  const isMember = (index: number) => members.some((member) => member.index === index);
  const around = [(asks[0] ?? 0) - 1, ...asks].filter(
    (index) => !isMember(index) && passage.sentences[index]?.kind === 'prose',
  );
  addMembers(
    script,
    passage,
    members,
    around.some((index) => /\b\d\b/.test(passage.words(index)) || passage.has(passage.words(index), 'numbers')),
    overrun,
  );
}

/** An instruction that is indented under an item finishes that item's sentence. */
function addParent({ passage, script }: Draft, index: number): void {
  const parent = passage.sentences[index - 1];
  const indentOf = (at: number) => passage.prefix(at).search(/\S/);
  if (parent?.kind === 'item' && parent.leadsOn && indentOf(index) > indentOf(index - 1))
    script.add(index - 1, passage.safe(index - 1));
}

function addAdvice({ passage, script }: Draft, index: number): void {
  const { kind, leadsOn } = passage.sentences[index] ?? {};
  if (kind === 'prose' && !leadsOn && passage.has(passage.words(index), 'advice'))
    script.add(index, passage.safe(index), 0);
}

function addLead({ passage, script }: Draft, index: number): void {
  const { kind, leadsOn } = passage.sentences[index] ?? {};
  if (kind === 'prose' && !leadsOn && lengthOf(passage.safe(index)) <= SHORT_LEAD_LENGTH)
    script.add(index, passage.safe(index), 0);
}

const isEnumeration = (text: string) => (text.split(/: |：/)[1]?.split(/[,;，、]/).length ?? 0) > 2;

/** Options in prose are a sentence with an "or" or a series in it, or two of which the second begins with an "or". */
function addProseOptions({ passage, script }: Draft, ask: number, reach: number): boolean {
  const offers = (index: number) =>
    passage.sentences[index]?.kind === 'prose' &&
    (passage.has(passage.words(index), 'alternatives') ||
      (index < ask && isEnumeration(passage.sentences[index].masked)));
  const index = [...Array.from({ length: reach }, (_, back) => ask - 1 - back), ask + 1].find(offers);
  if (index === undefined) return false;
  const isSecond =
    index > 0 &&
    index < ask &&
    !passage.words(index).startsWith(' either ') &&
    passage.opensWith(index, 'alternatives');
  if (isSecond) addMembers(script, passage, [{ index: index - 1 }, { index }], false);
  return (
    isSecond || script.add(index, passage.safe(index)) || script.add(index, brief(passage.safe(index), roomFor(script)))
  );
}

function addSubject(draft: Draft, ask: number): void {
  const { message, passage, script, groups, asks } = draft;
  const command = passage.has(passage.words(ask), 'running') && lastCommand(message);
  if (command && script.add(ask - 0.5, command)) return;
  const { index, group, support } = subjectOf(passage, groups(), ask, (each) => !asks.includes(each));
  const file = index === undefined && !group && patchedFile(message);
  if (file) script.add(ask - 0.5, file);
  const labelled = index === undefined ? [] : mentioned(passage, groups, index);
  const hasMore = group !== undefined || labelled.length > 0;
  if (index !== undefined) {
    const text = gist(passage, index, hasMore ? LEAST_SUBJECT_ROOM : roomFor(script));
    const leadsOn = group && text === passage.safe(index).slice(0, -1) && hasRoomForList(script, text);
    script.add(index, leadsOn ? `${text}:` : text);
  }
  if (labelled.length > 0) addMembers(script, passage, labelled, true);
  else if (group && (index === undefined || hasRoomForList(script)))
    addGroup(draft, group.form === 'options' ? group : { ...group, members: fitting(draft, group) });
  if (support !== undefined) addSupport(draft, support);
}

/** A second sentence of context never breaks off, and never takes the room of an ask. */
function addSupport({ passage, script, groups, asks }: Draft, index: number): void {
  const text = gist(passage, index, roomFor(script));
  if (!asks.every(script.has) || text.endsWith('…') || !script.add(index, text, SUPPORT_OVERRUN)) return;
  addMembers(script, passage, mentioned(passage, groups, index), true);
}

/** The first items of a list, as many as can be understood in the room that is left. */
function fitting({ passage, script }: Draft, { members }: Group): Member[] {
  let room = script.room();
  return members.slice(0, SUBJECT_ITEMS).filter(({ index, name }, rank) => {
    room -= Math.min(SUBJECT_ITEM_ROOM, lengthOf(name?.() ?? passage.safe(index)));
    return rank < 2 || room > 0;
  });
}

const hasRoomForList = (script: Script, lead = '') =>
  script.room() - (lead ? lengthOf(lead) + 3 : 0) > LEAST_SUBJECT_ROOM / 2;

const roomFor = (script: Script) => Math.max(LEAST_SENTENCE_ROOM, script.room() - 2);
