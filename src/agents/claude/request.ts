// A dialog or a finished turn as the person is shown it, and their answer as the client takes it.
import type { Answer, Detail, Question } from '../../answers/types.ts';
import { readStart } from '../../system/files.ts';
import { asList, asObject, asText, type JsonObject } from '../../system/json.ts';
import type { Answerable } from '../types.ts';
import { denial, typedReply } from '../wording.ts';
import { localSettingsFile } from './local-settings.ts';
import type { PatternPrompt } from './patterns.ts';
import { alwaysOptions, type Rule, readRule, ruleText } from './rules.ts';

const PLAN_MODES = [
  { id: 'default', label: 'Approve, and ask before edits' },
  { id: 'acceptEdits', label: 'Approve, and accept edits' },
];
const MAX_COMPARED_BYTES = 256 * 1024;

export function answerableDialog(
  payload: JsonObject,
  project: string | undefined,
  home?: string,
  pattern?: PatternPrompt,
): Answerable | undefined {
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
    const respond = respondWith((answer) => ({
      updatedInput: input,
      updatedPermissions:
        answer.type === 'approve-plan' ? [{ type: 'setMode', mode: answer.mode, destination: 'session' }] : [],
    }));
    // A plan that did not come with the event cannot be shown, so it cannot be approved.
    return plan ? { request: { kind: 'plan', plan, modes: PLAN_MODES }, blocks, respond } : undefined;
  }

  const shown = { kind: 'permission' as const, ...showCall(tool, input), project, folder: asText(payload.cwd) };
  const call = identify(tool, input);
  if (pattern) {
    const { rule, allow, file } = pattern;
    // The daemon writes the rule. The client takes a second to notice, so it gets a copy for the session.
    const respond = respondWith(({ type }) => (type === 'always' && allow ? adding([readRule(allow)], 'session') : {}));
    const always = allow ? [{ label: `Always allow ${allow}`, rules: [allow], file }] : [];
    return { request: { ...shown, pattern: rule, always }, blocks, call, respond };
  }

  const options = project ? alwaysOptions(tool, input, asList(payload.permission_suggestions), project) : [];
  const file = project ? localSettingsFile(project, home) : '';
  const always = options.map((rules) => ({
    label: `Always allow ${rules.map(ruleText).join(', ')}`,
    rules: rules.map(ruleText),
    file,
  }));
  const respond = respondWith((answer) => {
    const rules = answer.type === 'always' && options[answer.index];
    return rules ? adding(rules, 'localSettings') : {};
  });
  return { request: { ...shown, always }, blocks, call, respond };
}

function adding(rules: Rule[], destination: 'session' | 'localSettings'): JsonObject {
  return { updatedPermissions: [{ type: 'addRules', rules, behavior: 'allow', destination }] };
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
      .map(({ label, description }) => ({ label: asText(label) ?? '', description: asText(description) })),
    multiple: multiSelect === true,
  };
}

function showCall(tool: string, input: JsonObject) {
  const warnings = input.dangerouslyDisableSandbox ? ['It runs outside the sandbox.'] : [];
  const detail = readDetail(tool, input) ?? { type: 'input', input };
  if (tool === 'Write' && detail.type === 'edit') {
    const before = presentText(detail.file);
    if (before !== undefined) warnings.push('It replaces the whole of a file that exists.');
    detail.changes = detail.changes.map((change) => ({ ...change, before: before || undefined }));
  }
  return { tool, detail, warnings, description: detail.type === 'command' ? asText(input.description) : undefined };
}

/** Undefined for any shape that is not known in full, which is then shown as it came. */
function readDetail(tool: string, input: JsonObject): Detail | undefined {
  const { command, file_path: file, content, edits } = input;
  if (tool === 'Bash' && typeof command === 'string') return { type: 'command', command };
  if (typeof file !== 'string') return undefined;
  if (tool === 'Write' && typeof content === 'string') return { type: 'edit', file, changes: [{ after: content }] };
  const given = tool === 'Edit' ? [input] : tool === 'MultiEdit' ? asList(edits).map(asObject) : [];
  const changes = given.flatMap(({ old_string: before, new_string: after, replace_all }) =>
    typeof before === 'string' && typeof after === 'string'
      ? [{ before, after, everywhere: Boolean(replace_all) }]
      : [],
  );
  return changes.length > 0 && changes.length === given.length ? { type: 'edit', file, changes } : undefined;
}

/** Empty for a file that is too large to compare, or cannot be read. */
function presentText(file: string): string | undefined {
  try {
    const start = readStart(file, MAX_COMPARED_BYTES);
    return start && (start.cut ? '' : start.text);
  } catch {
    return '';
  }
}

/** The exact command or path. For any other tool, all its arguments. */
function identify(tool: string, input: JsonObject): string {
  const path = /^(Edit|MultiEdit|Write|Read|NotebookEdit)$/.test(tool) && (input.file_path ?? input.notebook_path);
  const subject = tool === 'Bash' ? [input.command, Boolean(input.dangerouslyDisableSandbox)] : path;
  return JSON.stringify([tool, subject || Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1))]);
}
