// Finds the sets of things that a message lays out: lists, tables, and runs of headings or paragraphs.
import { type Passage, spaced } from './passage.ts';
import { tableAt } from './tables.ts';

export interface Member {
  /** The position of its first sentence. */
  index: number;
  /** Its number or letter, in upper case. */
  label?: string;
  /** Its name, where that is not the start of the sentence. */
  name?(): string;
}

export interface Group {
  /** `options` are lettered, or called options. `numbered` may have other blocks between its members. */
  form: 'options' | 'numbered' | 'list' | 'table' | 'bold' | 'headings';
  /** The word before each label, as in "Step 2", in lower case. */
  word?: string;
  members: Member[];
}

const LABEL =
  /^(?:\[[A-Z]{2,7}\] |[\u2190-\u2bff\ud800-\udfff]{1,2}\ufe0f? )?(?:((?:[a-zA-Z\u00c0-\u1fff]{2,14} ){1,2})|([\u3040-\ud7a3]{1,5}) ?)?[(#（]?(\d{1,2}|[A-H]|[a-h](?=\)))(?:안|案)?(?![\w'’]|\.\d|-\w)([)）.:：、．]* ?[-–—:]?) */;

/** The label at the start of a text, as in "Option B:", "2." or "(a)". */
export function labelOf(text: string, passage: Passage) {
  const start = text.slice(0, 48).replaceAll('*', '');
  const [whole, latin, dense, label, marks = ''] = (/\d|[A-H]\b|[a-h]\)/.test(start) && LABEL.exec(start)) || [];
  if (!whole || !label) return undefined;
  const word = (latin ?? dense ?? '').trim();
  const isOption = word !== '' && passage.has(spaced(word), 'options');
  const next = start.charAt(whole.length);
  const isMarked = marks.trim() !== '' || next === '' || ((isOption || !word) && '(（'.includes(next));
  // "Try option A first" speaks of an option, and is not one.
  return isMarked || (isOption && !word.includes(' '))
    ? { word, label: label.toUpperCase(), length: whole.length, isOption, isMarked }
    : undefined;
}

/** Every group, in the order of their first members. A numbered or lettered one may have a single member. */
export function groupsOf(passage: Passage): Group[] {
  const groups: Group[] = [];
  const open = new Map<string, Group>();
  const join = (key: string, member: Member, form: Group['form'], word?: string) => {
    const last = open.get(key)?.members.at(-1)?.label;
    const startsAgain = last && member.label && Number.parseInt(member.label, 36) <= Number.parseInt(last, 36);
    const group = (!startsAgain && open.get(key)) || { form, word, members: [] };
    if (group.members.push(member) === 1) groups.push(group);
    open.set(key, group);
  };
  const setOut = new Set<string>();
  let listIndent: number | undefined;
  let isNumbered = false;
  passage.sentences.forEach(({ kind, text }, index) => {
    const opens = passage.opensBlock(index);
    if (kind === 'shown') {
      groups.push(...tableAt(passage, index));
      return;
    }
    const prefix = opens ? passage.prefix(index) : '';
    const marker = kind === 'item' ? prefix.trim() : '';
    const indent = prefix.length - prefix.trimStart().length;
    if (kind !== 'item' || (opens && !prefix)) {
      open.delete('list');
      [listIndent, isNumbered] = [undefined, false];
    }
    const number = /^\d+/.exec(marker)?.[0];
    // What is indented under an item is its detail, and so are the bullets right under a numbered one.
    const isDetail = marker && (indent > (listIndent ?? indent) + 1 || (isNumbered && !number));
    const found = labelOf(text, passage);
    if (isDetail && !found?.isOption) return;
    if (marker && !isDetail) listIndent = indent;
    // "Option A is cheaper" is a remark, once the message has set that option out.
    const isRemark = found && !found.isMarked && setOut.has(found.label);
    if (found?.isOption && found.isMarked) setOut.add(found.label);
    if (found && !isRemark && (opens || found.isOption || text[0] === '(')) {
      const word = found.word.toLowerCase();
      const isLetter = found.label >= 'A';
      const form = found.isOption || (isLetter && !word) ? 'options' : 'numbered';
      join(`${word} ${isLetter} ${kind === 'heading'}`, { index, label: found.label }, form, word);
    }
    if (isDetail) return;
    if (number) {
      open.delete('list');
      isNumbered = true;
      join('numbers', { index, label: number }, 'numbered', '');
    } else if (marker) join('list', { index }, 'list');
    else if (found || !opens) return;
    else if (kind === 'heading') {
      open.delete('bold');
      join(prefix, { index }, 'headings');
    } else if (kind === 'prose' && text.startsWith('**') && !isAdvice(text, passage)) join('bold', { index }, 'bold');
  });
  return groups;
}

const isAdvice = (text: string, passage: Passage) => passage.has(spaced(text.split('**')[1] ?? ''), 'advice');

export const firstOf = ({ members }: Group) => members[0]?.index ?? 0;
export const lastOf = ({ members }: Group) => members.at(-1)?.index ?? 0;
