import type { Cause } from '../../../matcher/languages/own-words.ts';
import { type Asker, type Need, type WaitWords, wordsFor } from '../../core/need.ts';
import type { DialogForm } from '../../core/wait.ts';
import { asList, asObject, asText, type JsonObject } from '../../system/json.ts';
import { causeInMessage, causeOfStatus } from '../causes.ts';
import { fileTerm, linkTerm, toChoose, toRun, toUse } from '../wording.ts';

export const CLAUDE: Asker = { is: 'agent', name: 'Claude' };

/** What is told of a dialog. Never a file's contents or a secret, and aloud never a whole command. */
export function describeDialog(tool: string, input: JsonObject, who: Asker): WaitWords & { form: DialogForm } {
  if (tool === 'ExitPlanMode') return { form: 'plan', ...wordsFor({ is: 'plan', who }) };
  if (tool === 'AskUserQuestion') return { form: 'choice', ...wordsFor(toChoose(questionsOf(input), who)) };
  return { form: 'permission', ...wordsFor(needOfCall(tool, input, who)) };
}

function questionsOf(input: JsonObject) {
  return asList(input.questions)
    .map(asObject)
    .map(({ question, options }) => ({ question, labels: asList(options).map((option) => asObject(option).label) }));
}

function needOfCall(tool: string, input: JsonObject, who: Asker): Need {
  const file = () => fileTerm(asText(input.file_path) ?? asText(input.notebook_path) ?? '');
  switch (tool) {
    case 'Bash':
      return toRun(asText(input.command) ?? '', who);
    case 'Edit':
    case 'MultiEdit':
    case 'NotebookEdit':
      return { is: 'edit', who, what: file() };
    case 'Write':
      return { is: 'write', who, what: file() };
    case 'Read':
      return { is: 'read', who, what: file() };
    case 'WebFetch':
      return { is: 'fetch', who, what: linkTerm(asText(input.url) ?? '') };
    case 'WebSearch':
      return { is: 'search', who };
    default:
      return toUse(tool, who);
  }
}

const CAUSES: [RegExp, Cause][] = [
  [/^rate_limit$/, 'rateLimit'],
  [/^(server_error|overloaded)$/, 'server'],
  [/^(authentication_failed|cloud_credential_error)$/, 'signIn'],
  [/^(oauth_org_not_allowed|account_on_hold|verification_required)$/, 'account'],
  [/^billing_error$/, 'billing'],
  [/^model_not_found$/, 'model'],
  [/^max_output_tokens$/, 'outputLimit'],
  [/^invalid_request$/, 'refused'],
];

/** One `error` covers several causes, which only the message tells apart. It may quote a key, so it is never said. */
export function describeFailure({ error, error_details: details, last_assistant_message: shown }: JsonObject) {
  const message = `${asText(shown) ?? ''} ${asText(details) ?? ''}`;
  const named = CAUSES.find(([pattern]) => pattern.test(asText(error) ?? ''))?.[1];
  const cause = causeInMessage(message, named ?? causeOfStatus(/^API Error: (\d{3})/.exec(message)?.[1]));
  return wordsFor({ is: 'failure', who: CLAUDE, cause });
}

const FORM_OF = { permission: 'permission', network: 'permission', input: 'form', form: 'form', link: 'form' } as const;

export type VagueDialog = keyof typeof FORM_OF;

/** For a dialog of which the client tells only the kind. */
export const describeVague = (is: VagueDialog) => ({ form: FORM_OF[is], ...wordsFor({ is, who: CLAUDE }) });
