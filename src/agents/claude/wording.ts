import type { DialogForm } from '../../core/wait.ts';
import { asList, asObject, asText, type JsonObject } from '../../system/json.ts';
import { nameCommand } from '../name-command.ts';
import { describeQuestions, nameFile, nameTool } from '../wording.ts';

/** What is said of a dialog. Never a whole command, a file's contents or a secret. */
export function describeDialog(tool: string, input: JsonObject, who: string): { form: DialogForm; text: string } {
  if (tool === 'ExitPlanMode') return { form: 'plan', text: `${who} has a plan for you to review.` };
  if (tool === 'AskUserQuestion')
    return { form: 'choice', text: describeChoice(input) ?? `${who} has a question for you.` };
  return { form: 'permission', text: `${who} wants to ${describeCall(tool, input)}.` };
}

function describeChoice(input: JsonObject): string | undefined {
  return describeQuestions(
    asList(input.questions)
      .map(asObject)
      .map(({ question, options }) => ({ question, labels: asList(options).map((option) => asObject(option).label) })),
  );
}

function describeCall(tool: string, input: JsonObject): string {
  const path = asText(input.file_path) ?? asText(input.notebook_path) ?? '';
  const file = () => nameFile(path);
  switch (tool) {
    case 'Bash':
      return `run ${nameCommand(asText(input.command) ?? '') ?? 'a command'}`;
    case 'Edit':
    case 'MultiEdit':
    case 'NotebookEdit':
      return `edit ${file()}`;
    case 'Write':
      return `write ${file()}`;
    case 'Read':
      return `read ${file()}`;
    case 'WebFetch':
      return `fetch a page from ${hostOf(asText(input.url) ?? '')}`;
    case 'WebSearch':
      return 'search the web';
    default:
      return `use ${nameTool(tool)}`;
  }
}

function hostOf(url: string): string {
  return (URL.canParse(url) && new URL(url).hostname) || 'the web';
}

const CAUSES = new Map([
  ['rate_limit', 'a rate limit'],
  ['server_error', 'a server error'],
  ['authentication_failed', 'a sign-in error'],
  ['billing_error', 'a billing error'],
]);

export function describeFailure(error: string | undefined): string {
  return `Claude stopped on ${CAUSES.get(error ?? '') ?? 'an error'}.`;
}

/** For a dialog of which the client tells only the kind. */
export const VAGUE_DIALOGS = {
  permission: { form: 'permission', text: 'Claude needs your permission.' },
  network: { form: 'permission', text: 'A command in the sandbox wants to use the network.' },
  input: { form: 'form', text: 'Claude needs your input.' },
} as const;
