// A dialog or a finished turn as the person is shown it, and their answer as the client takes it.
import type { Answer, Question } from '../../core/answers.ts';
import { asList, asObject, asText, type JsonObject } from '../../system/json.ts';
import type { Env, Paths } from '../../system/paths.ts';
import type { Answerable } from '../types.ts';
import { denial, typedReply } from '../wording.ts';
import { readPermission } from './permission.ts';
import { planModes } from './plan-modes.ts';

export function answerableDialog(payload: JsonObject, env: Env, paths: Paths): Answerable | undefined {
  const tool = asText(payload.tool_name) ?? '';
  const input = asObject(payload.tool_input);
  // A background subagent's dialog is not shown until its hooks have exited.
  const blocks = asText(payload.agent_id) !== undefined;
  const respondWith = (allowance: (answer: Answer) => JsonObject) => (answer: Answer) => ({
    hookSpecificOutput: {
      hookEventName: 'PermissionRequest',
      decision:
        answer.type === 'deny'
          ? {
              behavior: 'deny',
              message: denial(tool === 'ExitPlanMode' ? 'sent the plan back' : 'denied this', answer),
            }
          : { behavior: 'allow', ...allowance(answer) },
    },
  });

  if (tool === 'AskUserQuestion') {
    const questions = asList(input.questions).map(asObject).map(readQuestion);
    if (questions.length === 0) return undefined;
    const respond = respondWith((answer) => {
      const choices = answer.type === 'choices' ? answer.choices : [];
      const answers = Object.fromEntries(questions.map(({ text }, index) => [text, choices[index]?.join(', ')]));
      return { updatedInput: { ...input, answers } };
    });
    return { request: { kind: 'choice', questions }, blocks, respond };
  }
  if (tool === 'ExitPlanMode') {
    const plan = asText(input.plan);
    const file = asText(input.planFilePath);
    const respond = respondWith((answer) =>
      answer.type === 'approve-plan'
        ? {
            updatedInput: { ...input, plan: answer.plan ?? plan },
            updatedPermissions: [{ type: 'setMode', mode: answer.mode, destination: 'session' }],
          }
        : {},
    );
    // A plan that did not come with the event cannot be shown, so it cannot be approved.
    return plan
      ? { request: { kind: 'plan', plan, file, modes: planModes(payload, env) }, blocks, respond }
      : undefined;
  }

  const { request, scope, extras } = readPermission(payload, env, paths);
  return { request, scope, blocks, respond: respondWith(extras) };
}

/** The client overrides a ninth continuation in a row, and the reply would be lost. */
export const answerableStop: Answerable = {
  blocks: true,
  mostInARow: 8,
  respond: (answer) => ({ decision: 'block', reason: typedReply(answer) }),
};

function readQuestion({ question, header, options, multiSelect }: JsonObject): Question {
  return {
    text: asText(question) ?? '',
    header: asText(header),
    options: asList(options)
      .map(asObject)
      .map(({ label, description, preview }) => ({
        label: asText(label) ?? '',
        description: asText(description),
        preview: asText(preview),
      })),
    multiple: multiSelect === true,
  };
}
