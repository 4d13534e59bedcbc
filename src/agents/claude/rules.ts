// The allow rules that "Always allow" can write.
import { asList, asObject, asText, type JsonObject } from '../../system/json.ts';

export interface Rule {
  toolName: string;
  ruleContent?: string;
}

/** As the client writes it, with a backslash before each parenthesis and backslash. */
export const ruleText = ({ toolName, ruleContent }: Rule) =>
  ruleContent ? `${toolName}(${ruleContent.replace(/[\\()]/g, '\\$&')})` : toolName;

/** The reverse of `ruleText`. */
export function readRule(text: string): Rule {
  const [, toolName = text, content] = /^([^(]+)\((.*)\)$/.exec(text) ?? [];
  return { toolName, ruleContent: content?.replace(/\\([\\()])/g, '$1') };
}

/** The rule for this call alone, and the client's own where those differ. No folder or mode is ever saved. */
export function suggestedRules(tool: string, input: JsonObject, suggestions: unknown[], project: string) {
  const suggested = suggestions
    .map(asObject)
    .filter(({ type, behavior }) => type === 'addRules' && behavior === 'allow')
    .flatMap(({ rules }) => asList(rules).map(asObject))
    .flatMap(({ toolName, ruleContent }) =>
      typeof toolName === 'string' && toolName ? [{ toolName, ruleContent: asText(ruleContent) }] : [],
    );
  const leavesProject = suggestions
    .flatMap((each) => asList(asObject(each).directories))
    .some((folder) => !`${folder}/`.startsWith(`${project}/`));
  const readsOutside = suggested.some(({ toolName }) => toolName === 'Read');
  // No Bash rule lets a command reach files outside the project.
  const exact = tool === 'Bash' && (leavesProject || readsOutside) ? undefined : exactRule(tool, input);
  const isSame = exact && suggested.map(ruleText).join('\n') === ruleText(exact);
  return { exact, wider: isSame ? [] : suggested };
}

/** The client checks each part of a pipe, and each file that output goes to, whatever rule the whole command has. */
function pipesOrRedirects(command: string): boolean {
  const bare = command.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"/g, '_');
  return /[|>]/.test(bare.replace(/\|\||>&\d|>\s*\/dev\/null/g, ''));
}

/** Undefined where a character would make the rule a wider one, or where the client would ask all the same. */
export function exactRule(tool: string, input: JsonObject): Rule | undefined {
  const command = asText(input.command)?.trim();
  if (tool === 'Bash') {
    const isExact = command && !/[*\n]/.test(command) && !pipesOrRedirects(command);
    return isExact ? { toolName: tool, ruleContent: command } : undefined;
  }
  const path = asText(input.file_path) ?? asText(input.notebook_path);
  if (!path || !/^\/[^*?[\]{}\\\n]*[^*?[\]{}\\\s/]$/.test(path)) return undefined;
  // Two slashes start an absolute path. `Edit` rules cover every tool that writes.
  if (tool === 'Read') return { toolName: tool, ruleContent: `/${path}` };
  return /^(Edit|MultiEdit|Write|NotebookEdit)$/.test(tool) ? { toolName: 'Edit', ruleContent: `/${path}` } : undefined;
}
