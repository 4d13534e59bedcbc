// A pattern only ever makes the client ask. Its dialog then comes to us like any other, so a call has one prompt.

import { readPatterns } from '../../patterns/file.ts';
import { matchPatterns } from '../../patterns/match.ts';
import { parsePatterns } from '../../patterns/parse.ts';
import { promotionLine, readPromotions } from '../../patterns/promotions.ts';
import type { Pattern, PatternCall } from '../../patterns/types.ts';
import { asObject, asText, type JsonObject } from '../../system/json.ts';
import type { Env, Paths } from '../../system/paths.ts';
import { realPath } from '../../system/real-path.ts';
import { localSettingsFile } from './local-settings.ts';
import { allowRuleFor } from './pattern-rule.ts';
import { exactRule, ruleText } from './rules.ts';
import { listedRules, projectOf, settingsFiles, userSettingsFile } from './settings.ts';

/** The modes in which the person has chosen not to be asked. The client would obey an `ask` all the same. */
const QUIET_MODES = ['auto', 'bypassPermissions', 'dontAsk'];

/** The patterns that have the person asked about a call. The first is the one that is named. */
type Matches = [Pattern, ...Pattern[]];

/** What the hook prints before a call that matches. A run with nobody to ask gives the reason to its model. */
export function screen(payload: JsonObject, env: Env, paths: Paths): JsonObject | undefined {
  const matches = findMatch(payload, env, paths);
  return (
    matches && {
      hookSpecificOutput: {
        hookEventName: 'PreToolUse',
        permissionDecision: 'ask',
        permissionDecisionReason: `This needs the user's approval: it matches ${matches[0].rule} in voice-nudge's patterns.txt.`,
      },
    }
  );
}

/** What patterns add to the client's dialog. */
export interface PatternPrompt {
  matches: Matches;
  /** One of the client's `ask` rules covers the call too, and that beats any allow rule. */
  isUnderAskRule: boolean;
}

export function patternPrompt(payload: JsonObject, env: Env, paths: Paths): PatternPrompt | undefined {
  try {
    const matches = findMatch(payload, env, paths);
    if (!matches) return undefined;
    const files = settingsFiles(projectOf(payload, env), env);
    const asking = askRuleFor(asText(payload.tool_name) ?? '', asObject(payload.tool_input), files);
    return { matches, isUnderAskRule: asking !== undefined };
  } catch {
    return undefined; // The hook before this one has logged it, and the dialog is still worth showing.
  }
}

/** The first of the client's own `ask` rules that covers a call. */
export function askRuleFor(tool: string, input: JsonObject, files: string[]) {
  const call = readCall(tool, input);
  const host = tool === 'WebFetch' ? `domain:${URL.parse(`${input.url}`)?.hostname}` : undefined;
  const plain = [tool, `${tool}(${host ?? input.skill})`];
  return files
    .flatMap((file) => listedRules(file, 'ask').map((rule) => ({ rule, file })))
    .find(({ rule }) => (call ? covers(rule, call) : plain.includes(rule)));
}

function findMatch(payload: JsonObject, env: Env, paths: Paths): Matches | undefined {
  const [tool, input] = [asText(payload.tool_name) ?? '', asObject(payload.tool_input)];
  const call = readCall(tool, input);
  if (!call || QUIET_MODES.includes(asText(payload.permission_mode) ?? '')) return undefined;
  const patterns = readPatterns(paths)?.patterns ?? [];
  const matches = [...new Set(throughLinks(call).flatMap((each) => matchPatterns(patterns, each)))];
  if (matches.length === 0) return undefined;

  const promotions = readPromotions(paths);
  const [project, exact] = [projectOf(payload, env), exactRule(tool, input)];
  const thisCall = project && exact && { rule: ruleText(exact), file: localSettingsFile(project, env.HOME) };
  const isSaved = (line: string, rule: string | undefined, file: string) =>
    rule && promotions.includes(line) && listedRules(file, 'allow').includes(rule);
  const isAlwaysAllowed = (pattern: Pattern) =>
    isSaved(promotionLine(pattern.rule), allowRuleFor(pattern), userSettingsFile(env)) ||
    (thisCall && isSaved(promotionLine(pattern.rule, thisCall), thisCall.rule, thisCall.file));
  const [first, ...rest] = matches.filter((pattern) => !isAlwaysAllowed(pattern));
  return first && [first, ...rest];
}

/** A path rule is about the file, so it also holds for a link that leads there. */
function throughLinks(call: PatternCall): PatternCall[] {
  const isFile = call.tool !== 'Bash' && call.subject.startsWith('/');
  return isFile ? [call, { ...call, subject: realPath(call.subject) }] : [call];
}

function readCall(tool: string, input: JsonObject): PatternCall | undefined {
  switch (tool) {
    case 'Bash':
      return { tool, subject: asText(input.command) ?? '' };
    case 'Edit':
    case 'MultiEdit':
    case 'Read':
    case 'Write':
      return { tool, subject: asText(input.file_path) ?? '' };
    case 'NotebookEdit':
      return { tool, subject: asText(input.notebook_path) ?? '' };
    default:
      return tool.startsWith('mcp__') ? { tool: 'Mcp', subject: tool.slice('mcp__'.length) } : undefined;
  }
}

/** Reads one of the client's rules as a pattern, which is near enough to decide on a button. */
function covers(rule: string, call: PatternCall): boolean {
  if (call.tool === 'Mcp')
    return `mcp__${call.subject}__`.startsWith(rule.endsWith('*') ? rule.slice(0, -1) : `${rule}__`);
  // `Edit` rules cover every tool that writes, and two slashes start an absolute path.
  const own = /Edit|Write/.test(call.tool) ? rule.replace(/^Edit\b/, call.tool) : rule;
  return own === call.tool || matchPatterns(parsePatterns(own.replace('(//', '(/')).patterns, call).length > 0;
}
