// A permission dialog: the call as the person is shown it, and the ways to allow it.
import type { Answer, Detail, PermissionRequest } from '../../core/answers.ts';
import { asList, asObject, asText, type JsonObject } from '../../system/json.ts';
import type { Env, Paths } from '../../system/paths.ts';
import { type Call, hookPrograms, linkWarnings, scopeOf } from '../scope.ts';
import type { Scope } from '../types.ts';
import { alwaysOptions } from './always.ts';
import { sessionOffer } from './offer.ts';
import { askRuleFor, patternPrompt } from './patterns.ts';
import { profileOf, projectOf, readRestrictions, settingsFiles } from './settings.ts';

interface Permission {
  request: PermissionRequest;
  scope?: Scope;
  /** What an "allow" carries besides. */
  extras(answer: Answer): JsonObject;
}

export function readPermission(payload: JsonObject, env: Env, paths: Paths): Permission {
  const tool = asText(payload.tool_name) ?? '';
  const input = asObject(payload.tool_input);
  const folder = asText(payload.cwd);
  const project = projectOf(payload, env);
  const subagent = asText(payload.agent_id) && asText(payload.agent_type);
  const shown = { kind: 'permission' as const, ...showCall(tool, input), folder, subagent };
  if (!folder || !project) return { request: { ...shown, always: [] }, extras: () => ({}) };

  const suggestions = asList(payload.permission_suggestions);
  const pattern = patternPrompt(payload, env, paths);
  const file = fileOf(tool, input);
  // The client suggests no rule where an `ask` rule or a hook raised the dialog, in whichever file or flag that is set.
  const cause = [suggestions.length > 0, pattern?.matches.map(({ rule }) => rule)];
  const conditions = [cause, payload.permission_mode, Boolean(input.dangerouslyDisableSandbox)];
  const files = settingsFiles(project, env);
  const restrictions = files.map(readRestrictions);
  const programs = restrictions.flatMap(({ hooks }) => hookPrograms(hooks, project, paths.home));
  const around = { folder, env, paths, own: [profileOf(env), ...files, ...programs] };
  const scope = scopeOf({ tool, detail: shown.detail, file, conditions }, around, restrictions);

  const always = scope && alwaysOptions({ tool, input, suggestions, project, pattern }, env);
  const options = always?.options ?? [];
  const offer = scope && !pattern ? sessionOffer(suggestions, project, around) : undefined;
  const withAskRules = files.filter((_, index) => restrictions[index]?.ask);
  const asking =
    suggestions.length === 0 && withAskRules.length > 0 ? askRuleFor(tool, input, withAskRules) : undefined;
  const request = {
    ...shown,
    warnings: [...shown.warnings, ...linkWarnings(file ? [file.path] : [], folder), ...(always?.warnings ?? [])],
    pattern: pattern?.matches[0].rule,
    always: options.map((option) => option.shown),
    offers: offer && [{ id: 'session', label: offer.label }],
    reason: asking && `The rule ${asking.rule} in ${asking.file} says to ask.`,
  };
  // The destination is always the file that the card names. A rule for the session would outlive its line there.
  const extras = (answer: Answer) => {
    if (answer.type === 'offer') return { updatedPermissions: offer?.updates };
    const { rules, destination } = (answer.type === 'always' && options[answer.index]) || {};
    return rules ? { updatedPermissions: [{ type: 'addRules', rules, behavior: 'allow', destination }] } : {};
  };
  return { request, scope, extras };
}

function fileOf(tool: string, input: JsonObject): Call['file'] {
  const path = asText(tool === 'NotebookEdit' ? input.notebook_path : input.file_path);
  if (!path || !/^(Edit|MultiEdit|Write|NotebookEdit|Read)$/.test(tool)) return undefined;
  return { path, use: tool === 'Read' ? 'read' : 'edit' };
}

function showCall(tool: string, input: JsonObject) {
  const warnings = input.dangerouslyDisableSandbox ? ['It runs outside the sandbox.'] : [];
  const detail = readDetail(tool, input) ?? { type: 'input', input };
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
