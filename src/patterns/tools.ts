import type { PatternTool } from './types.ts';

export const PATTERN_TOOLS: readonly PatternTool[] = [
  'Bash',
  'Edit',
  'Write',
  'Read',
  'MultiEdit',
  'NotebookEdit',
  'Mcp',
];

/** In any letter case. */
export const toolNamed = (name: string) => PATTERN_TOOLS.find((tool) => tool.toLowerCase() === name.toLowerCase());

export const withoutMcpPrefix = (name: string) => name.replace(/^mcp__/, '');

/** Claude Code names an MCP tool as `mcp__db__drop`, and a whole server as `mcp__db`. */
export function asMcpRule(text: string): string | undefined {
  const name = /^mcp__([^()\s]+)$/.exec(text)?.[1];
  return name && (name.includes('__') || name === '*' ? `Mcp(${name})` : `Mcp(${name}__*)`);
}
