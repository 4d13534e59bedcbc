// Words that are the same for every agent: those that the person hears, and those that the model is given.
import { forOthers } from '../../matcher/private.ts';
import { toSpeech } from '../../matcher/speech.ts';
import type { Answer } from '../core/answers.ts';
import { oneLine } from '../core/line.ts';
import type { Asker, Need, Term } from '../core/need.ts';
import { asText } from '../system/json.ts';
import { nameCommand } from './name-command.ts';

const MAX_OPTIONS = 6;
/** The most characters that are spoken of each thing, and that are shown. */
const LIMITS = {
  question: { spoken: 200, written: 500 },
  label: { spoken: 50, written: 70 },
  name: { spoken: 60, written: 300 },
};
/** A secret is known by the words beside it, so this much is searched before the text is cut. */
const SEARCHED_CHARACTERS = 4000;
const CUT = '…';

function shown(text: string, maxLength: number): string {
  const line = oneLine(forOthers(text.slice(0, SEARCHED_CHARACTERS)));
  return line.length > maxLength ? `${line.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '')}${CUT}` : line;
}

const termOf = (spoken: string, written: string): Term => ({
  spoken,
  ...(written && written !== spoken && { written }),
});

/** `forTheEar` is the part of the text that is spoken. */
function term(text: string, limits: { spoken: number; written: number }, forTheEar = text): Term {
  return termOf(forOthers(toSpeech(forTheEar, limits.spoken)), shown(text, limits.written));
}

export const fileTerm = (path: string) => term(path, LIMITS.name, path.slice(path.lastIndexOf('/') + 1));

/** Only the host is spoken. The login and the query, which is where a key would be, are not even shown. */
export function linkTerm(link: string): Term {
  if (!URL.canParse(link)) return { spoken: '' };
  const { protocol, host, hostname, pathname } = new URL(link);
  const written = host && `${protocol}//${host}${pathname.replace(/^\/$/, '')}`;
  return termOf(shown(hostname, LIMITS.name.written), shown(written, LIMITS.name.written));
}

/** A name such as a tool's or a teammate's, in words. */
export const spokenName = (name: string) => forOthers(toSpeech(name.replace(/[_-]+/g, ' '), LIMITS.name.spoken));

export function toUse(tool: string, who: Asker, is: 'use' | 'permissionFor' = 'use'): Need {
  const [prefix, server = '', name] = tool.split('__');
  if (prefix !== 'mcp' || !name) return { is, who, what: { spoken: spokenName(tool) } };
  return { is, who, what: { spoken: spokenName(name) }, server: spokenName(server) };
}

export function toRun(command: string, who: Asker): Need {
  const { name = '', into, hasMore, isDangerous } = nameCommand(command) ?? {};
  const start = command.slice(0, SEARCHED_CHARACTERS).trim();
  // A here-document is a file's contents, so nothing is shown past the line that opens one.
  const lines = start.replaceAll('\\\n', ' ').replace(/((?<!<)<<(?!<).*)\n[\s\S]*/, `$1 ${CUT}`);
  const written = shown(forOthers(lines).replace(/\n\s*/g, ' ↵ '), LIMITS.name.written);
  // The step that matters may be in the part that is left out.
  const reminder = isDangerous && written.endsWith(CUT) ? ` (${into ? `${name} | ${into}` : name})` : '';
  return { is: 'run', who, what: termOf(name, `${written}${reminder}`), into, hasMore };
}

/** The first question and its options, and how many follow. */
export function toChoose([first, ...more]: { question: unknown; labels: unknown[] }[], who: Asker): Need {
  const question = term(asText(first?.question) ?? '', LIMITS.question);
  if (!first || !question.spoken) return { is: 'question', who };
  const withoutStop = (text: string) => text.replace(/[.。]$/, '');
  const options = first.labels
    .slice(0, MAX_OPTIONS)
    .map((label) => term(asText(label) ?? '', LIMITS.label))
    .map(({ spoken, written = spoken }) => termOf(withoutStop(spoken), withoutStop(written)))
    .filter(({ spoken }) => spoken !== '');
  return { is: 'choice', who, question, options, more: more.length };
}

export function denial(what: string, { reason }: { reason?: string }): string {
  return reason ? `The user ${what}, and said: ${reason}` : `The user ${what}.`;
}

export function typedReply(answer: Answer): string {
  return `The user typed this reply in the voice-nudge panel:\n\n${answer.type === 'text' ? answer.text : ''}`;
}

/** `command` is how the agent's shell must spell `nudge`. */
export function noteReminder(command: string): string {
  return (
    'When you are about to end your turn with a question that the user must answer, you may first run: ' +
    `${command} note 'one short sentence saying what you need'. Keep the single quotes. It is read aloud if they ` +
    'have stepped away. Still ask in your reply. Leave no note for finished work.'
  );
}
