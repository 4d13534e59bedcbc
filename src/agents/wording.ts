// Words that are the same for every agent: those that the person hears, and those that the model is given.
import { toSpeech } from '../../matcher/speech.ts';
import type { Answer } from '../core/answers.ts';
import { counted } from '../system/count.ts';
import { asText } from '../system/json.ts';

const MAX_OPTIONS = 6;

/** The first question and its options, and how many follow. */
export function describeQuestions([first, ...more]: { question: unknown; labels: unknown[] }[]): string | undefined {
  const question = toSpeech(asText(first?.question) ?? '', 200);
  if (!first || !question) return undefined;
  const labels = first.labels
    .slice(0, MAX_OPTIONS)
    .map((label) => toSpeech(asText(label) ?? '', 50).replace(/\.$/, ''))
    .filter((label) => label !== '');
  const last = labels.pop();
  const options = last && `${labels.length > 0 ? `${labels.join(', ')} or ` : ''}${last}.`;
  const rest = more.length > 0 && `And ${counted(more.length, 'more question')}.`;
  return [question, options, rest].filter(Boolean).join(' ');
}

export function nameFile(path: string): string {
  return toSpeech(path.slice(path.lastIndexOf('/') + 1), 60) || 'a file';
}

export function nameTool(tool: string): string {
  const [prefix, server, name] = tool.split('__');
  const words = prefix === 'mcp' && name ? `${name} from ${server}` : tool;
  return toSpeech(words.replace(/[_-]+/g, ' '), 60) || 'a tool';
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
