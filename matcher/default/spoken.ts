import { MAX_SPOKEN_CHARS } from '../limits.ts';
import { toSpeech } from '../speech.ts';
import { spokenTail } from '../tail.ts';
import type { PhraseFinder } from './finder.ts';
import type { Finding } from './judge.ts';
import { optionsAfter, optionsBefore, shortened } from './options.ts';
import type { Sentence } from './sentences.ts';
import { toWords } from './words.ts';

/** Up to this length, an ask is seldom clear without the sentence before it. */
const SHORT_ASK_CHARS = 28;
/** An ask over this length says what it is about, even if it has a "this" in it. */
const FULL_ASK_CHARS = 70;
const SHORT_LEAD_CHARS = 80;
const LEAD_CHARS = 160;

/** What to say, by position in the message. */
type Script = Map<number, string>;

/** The asks, which come first to last, then their options and context, as far as there is room. */
export function spokenAsk(finder: PhraseFinder, asks: readonly Finding[]): string {
  const { sentences } = finder;
  const main = mainAsk(sentences, asks);
  const sentence = sentences[main.index] as Sentence;
  const said = speak(sentence.text);
  if (said.length > MAX_SPOKEN_CHARS) return cutLongAsk(said, main);

  const script: Script = new Map([[main.index, said]]);
  const add = (indexes: readonly number[], shorten = (text: string) => text) =>
    addIfRoom(
      script,
      indexes.map((index) => [index, speak(shorten(sentences[index]?.text ?? ''))]),
    );
  const addOptions = (items: readonly number[][]) => {
    const firsts = items.flatMap((item) => item.slice(0, 1));
    if (add(items.flat()) || add(firsts) || add(firsts, shortened)) return;
    firsts.every((index) => add([index], shortened));
  };

  const following = optionsAfter(sentences, main.index);
  // The last two asks are added first, so that a long list of options cannot use up their room.
  for (const { index } of asks.slice(-2).toReversed()) if (sentences[index]?.kind === 'prose') add([index]);
  if (sentence.leadsOn) addOptions(following);
  for (const { index } of asks.toReversed()) add([index]);
  const points = said.length <= FULL_ASK_CHARS && finder.find(sentence, 'pointers') !== undefined;
  if (!sentence.leadsOn && (said.length <= FULL_ASK_CHARS || points) && following.length > 0) addOptions(following);
  else if (!sentence.leadsOn && (points || said.length <= SHORT_ASK_CHARS)) {
    const first = Math.min(...script.keys());
    const preceding = optionsBefore(sentences, first);
    const lead = sentences[first - 1];
    if (points && preceding.length > 1) addOptions(preceding);
    else if (lead?.kind === 'prose' && !lead.leadsOn) {
      if (speak(lead.text).length <= (points ? LEAD_CHARS : SHORT_LEAD_CHARS)) add([first - 1]);
    }
  }
  return join(script) || spokenTail([]);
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

function speak(text: string): string {
  return toSpeech(text, Number.POSITIVE_INFINITY);
}

/** Cuts an ask that is too long to speak. It keeps the start if the matched words are there, and otherwise the end. */
function cutLongAsk(said: string, { matched }: Finding): string {
  const start = toSpeech(said);
  return toWords(start.slice(0, MAX_SPOKEN_CHARS / 2)).includes(matched) ? start : spokenTail([said]);
}

function addIfRoom(script: Script, parts: readonly [number, string][]): boolean {
  const fits = join(new Map([...parts, ...script])).length <= MAX_SPOKEN_CHARS;
  if (fits) for (const [index, text] of parts) if (!script.has(index)) script.set(index, text);
  return fits;
}

/** Adds a full stop to each list item, because a voice would otherwise run it into the next. */
function join(script: Script): string {
  return [...script]
    .filter(([, text]) => text)
    .sort(([one], [other]) => one - other)
    .map(([, text], index, all) =>
      index < all.length - 1 && !'.?!:,;。？！：，；'.includes(text.slice(-1)) ? `${text}.` : text,
    )
    .join(' ');
}
