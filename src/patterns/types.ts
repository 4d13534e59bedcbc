// patterns.txt: calls that the person wants to be asked about, even where the client would not ask.

export type PatternTool = 'Bash' | 'Edit' | 'Write' | 'Read' | 'MultiEdit' | 'NotebookEdit' | 'Mcp';

export interface Pattern {
  /** `Tool(spec)` as it is written, without a trailing comment or the marks of a list. */
  rule: string;
  tool: PatternTool;
  /** In its plain spelling. A path is absolute, or starts with `**`. */
  spec: string;
  form: 'infix' | 'prefix' | 'exact' | 'wildcard' | 'glob';
  /** From 1. */
  line: number;
}

export interface PatternFile {
  patterns: Pattern[];
  /** Lines that are no rule, or that would not match what they were meant to. */
  problems: { line: number; text: string; cause: string }[];
}

/** A tool call as patterns see it. `subject` is the command, the file's path, or an MCP tool's name without `mcp__`. */
export interface PatternCall {
  tool: PatternTool;
  subject: string;
}
