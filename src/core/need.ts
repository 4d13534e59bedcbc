// What a dialog or a failed turn needs, as data, so that the desk can say it in the person's language.
import { enWords } from '../../matcher/languages/en.ts';
import type { Action, Cause, OwnWords, Statement } from '../../matcher/languages/own-words.ts';
import { fill, joined, type Piece } from './phrase.ts';

/** Something that the agent has named, with its secrets hidden. An empty `spoken` cannot be said. */
export interface Term {
  spoken: string;
  /** As the agent wrote it, where that differs. */
  written?: string;
}

/** `name` is what an agent or a teammate is called. */
export type Asker = { is: 'agent'; name: string } | { is: 'teammate'; name?: string } | { is: 'subagent' | 'session' };

export type Need = { who: Asker } & (
  | { is: Statement }
  /** `what.written` is the whole command. `into` is the shell or disk that takes its output. */
  | { is: 'run'; what: Term; into?: string; hasMore?: boolean }
  /** `server` has the tool. `more` counts the other files. */
  | { is: Exclude<Action, 'run'>; what: Term; server?: string; more?: number }
  /** `more` counts the questions that follow. */
  | { is: 'choice'; question: Term; options: Term[]; more: number }
  | { is: 'failure'; cause: Cause }
);

/** A wait's words. `text` and `written` are English. */
export interface WaitWords {
  /** What is spoken. */
  text: string;
  /** The same for the eye, where that differs: links, paths and code as they were written. */
  written?: string;
  /** What they say, where they are our own. */
  need?: Need;
}

interface Telling {
  words: Pick<OwnWords, 'code' | 'marks' | 'needs'>;
  form: keyof Term;
  canRead(piece: Piece): boolean;
}

const UNNAMED = {
  run: 'command',
  edit: 'file',
  write: 'file',
  read: 'file',
  fetch: 'web',
  connect: 'network',
  networkFor: 'network',
  use: 'tool',
  permissionFor: 'tool',
} as const;

export function wordsFor(need: Need): WaitWords {
  const text = joined(spokenNeed(need, enWords));
  const written = writtenNeed(need, enWords);
  return { text, ...(written !== text && { written }), need };
}

/** A wait's words alone, from a wait or an event. */
export function wordsIn({ text, written, need }: WaitWords): WaitWords {
  return { text, ...(written !== undefined && { written }), ...(need && { need }) };
}

/** A question that the matcher has found no words for. */
const UNWORDED: Need = { is: 'question', who: { is: 'session' } };

/** Undefined for the agent's own words, and for a need of a kind that only a later version knows. */
export function needOf({ text, need }: WaitWords): Need | undefined {
  if (!need) return text === writtenNeed(UNWORDED, enWords) ? UNWORDED : undefined;
  const { sentences, causes } = enWords.needs;
  const isKnown = need.is === 'failure' ? need.cause in causes : need.is === 'choice' || need.is in sentences;
  return isKnown ? need : undefined;
}

/** Where `canRead` refuses a name, general words stand in for it. */
export function spokenNeed(need: Need, words: OwnWords, canRead: Telling['canRead'] = () => true): Piece[] {
  return tell(need, { words: { ...words, ...words.aloud }, form: 'spoken', canRead });
}

export function writtenNeed(need: Need, words: OwnWords): string {
  const text = joined(tell(need, { words, form: 'written', canRead: () => true }));
  // A full stop after a command or a path would be read as a part of it.
  return 'what' in need && need.what.written && text.endsWith(`${need.what.written}.`) ? text.slice(0, -1) : text;
}

function tell(need: Need, telling: Telling): Piece[] {
  const { code, needs } = telling.words;
  const who = tellWho(need.who, telling);
  if (need.is === 'choice') return tellChoice(need, telling) ?? fill(needs.sentences.question, code, { who });
  if (need.is === 'failure') return fill(needs.stopped, code, { who, cause: fill(needs.causes[need.cause], code) });
  return fill(needs.sentences[need.is], code, { who, what: 'what' in need ? tellWhat(need, telling) : [] });
}

function tellWho(who: Asker, { words: { code, needs }, canRead }: Telling): Piece[] {
  if (who.is === 'agent') return [{ text: who.name }];
  if (who.is !== 'teammate') return fill(needs.who[who.is], code);
  const name = { text: who.name ?? '' };
  return fill(name.text && canRead(name) ? needs.who.teammate : needs.who.someTeammate, code, { name: [name] });
}

function tellWhat(need: Extract<Need, { what: Term }>, { words: { code, needs }, form, canRead }: Telling): Piece[] {
  const wrap = (template: string, what: Piece[], slots = {}) => fill(template, code, { what, ...slots });
  const unnamed = fill(needs.unnamed[UNNAMED[need.is]], code);
  const text = need.what[form] ?? need.what.spoken;
  if (need.is === 'run') {
    const command = text ? [{ text, language: 'en' }] : unnamed;
    if (form === 'written' && need.what.written) return command;
    const piped = need.into ? wrap(needs.piped, command, { shell: [{ text: need.into, language: 'en' }] }) : command;
    return need.hasMore ? wrap(needs.andMore, piped) : piped;
  }
  const named = text && canRead({ text }) ? [{ text }] : unnamed;
  const server = { text: need.server ?? '' };
  if (server.text && canRead(server)) return wrap(needs.toolOf, named, { server: [server] });
  return need.more ? wrap(needs.andFiles(need.more), named) : named;
}

/** Undefined for a question that cannot be read. */
function tellChoice(need: Need & { is: 'choice' }, { words, form, canRead }: Telling): Piece[] | undefined {
  const { code, marks, needs } = words;
  const [question = '', ...labels] = [need.question, ...need.options].map((term) => term[form] ?? term.spoken);
  if (!canRead({ text: question })) return undefined;
  const rest = need.more > 0 ? fill(`${marks.gap}${needs.moreQuestions(need.more)}`, code) : [];
  const last = labels.pop();
  if (!last) return [{ text: question }, ...rest];
  // The labels stay in one piece with the question, whose words tell which language they are in.
  const options =
    labels.length > 0
      ? [{ text: `${question} ${labels.join(marks.comma)}` }, ...fill(needs.or, code), { text: last }]
      : [{ text: `${question} ${last}` }];
  return [...(options.every(canRead) ? [...options, ...fill(marks.stop, code)] : [{ text: question }]), ...rest];
}
