import { toSpeech } from '../../../matcher/speech.ts';
import { counted } from '../../system/count.ts';
import { asList, asObject, asText, type JsonObject } from '../../system/json.ts';
import { nameCommand } from '../name-command.ts';
import { describeQuestions, nameFile, nameTool } from '../wording.ts';
import { networkTarget, patchedFiles } from './request.ts';

export const PLAN = { form: 'plan', text: 'Codex has a plan for you to review.' } as const;
export const FORM = { form: 'form', text: 'Codex has a form for you to fill in.' } as const;

export const isAboutNetwork = (approval: string) => approval.includes(' wants to connect to ');

/** What is said of an approval. Never a whole command, a file's contents or a secret. */
export function describeApproval(tool: string, input: JsonObject, who: string): string {
  return `${who} wants to ${describeCall(tool, input)}.`;
}

function describeCall(tool: string, input: JsonObject): string {
  const command = asText(input.command) ?? '';
  if (tool === 'apply_patch') {
    const [first = '', ...more] = patchedFiles(command);
    const others = more.length > 0 ? ` and ${counted(more.length, 'more file')}` : '';
    return `edit ${nameFile(first)}${others}`;
  }
  if (tool !== 'Bash') return `use ${nameTool(tool)}`;
  const target = networkTarget(input);
  if (!target) return `run ${nameCommand(command) ?? 'a command'}`;
  const url = target.includes('://') ? target : `https://${target}`;
  return `connect to ${(URL.canParse(url) && toSpeech(new URL(url).hostname, 60)) || 'the network'}`;
}

/** The question that waits has `question` and labelled options. The one that does not has `title` and plain ones. */
export function describeChoice(input: JsonObject): string {
  const questions = asList(input.questions)
    .map(asObject)
    .map(({ question, title, options }) => ({
      question: question ?? title,
      labels: asList(options).map((option) => asObject(option).label ?? option),
    }));
  return describeQuestions(questions) ?? 'Codex has a question for you.';
}

const CAUSES: [RegExp, string][] = [
  [/^usage_limit/, 'a usage limit'],
  [/^session_budget/, 'its budget limit'],
  [/^rate_limit| 429$/, 'a rate limit'],
  [/^context_window/, 'a full context window'],
  [/^unauthorized| 40[13]$/, 'a sign-in error'],
  [/^server_overloaded|^internal_server| 5\d\d$/, 'a server error'],
  [/^bad_request|policy| 4\d\d$/, 'a refused request'],
  [/connection_failed|disconnected|failed_attempts/, 'a lost connection'],
  [/^sandbox/, 'a sandbox error'],
];

/** The cause is a name, or an object with that one key. The server's own message may quote a key, so it is never said. */
export function describeFailure({ codex_error_info: info, message }: JsonObject): string {
  const [name, details] = Object.entries(asObject(info))[0] ?? [asText(info)];
  const status = asObject(details).http_status_code ?? /^unexpected status (\d{3})/.exec(asText(message) ?? '')?.[1];
  const cause = CAUSES.find(([pattern]) => pattern.test(`${name} ${status}`))?.[1];
  return `Codex stopped on ${cause ?? 'an error'}.`;
}
