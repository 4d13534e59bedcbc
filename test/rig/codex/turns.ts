// What a test can make Codex's model say. A turn is a list of the Responses API's output items.
export type Item = Record<string, unknown> & { type: string };
export type Turn = Item[] | { status: number; error: { type: string; message: string } };

export { refusal } from '../claude/turns.ts';

export const text = (words: string): Item => ({
  type: 'message',
  role: 'assistant',
  phase: 'final_answer',
  content: [{ type: 'output_text', text: words }],
});

const tool = (name: string, input: object): Item => ({
  type: 'function_call',
  name,
  arguments: JSON.stringify(input),
});

/** The default model reaches the shell and the editor through a script. */
const script = (input: string): Item => ({ type: 'custom_tool_call', name: 'exec', input });
const code = (name: string, input: unknown) => script(`text(await tools.${name}(${JSON.stringify(input)}))`);

/** One script that makes these calls at once. Those of one message are made one after another. */
export const parallel = (...calls: Item[]) =>
  script(`await Promise.all([${calls.map(({ input }) => `(async () => ${input})()`).join(', ')}])`);

export const mcp = (name: string, input: object = {}) => code(`mcp__release__${name}`, input);

/** Its model is the one that expects `task`. */
export const subagent = (name: string, task: string): Item => ({
  ...tool('spawn_agent', { task_name: name, message: task, fork_turns: 'none' }),
  namespace: 'collaboration',
});

/** In Plan mode, the terminal follows it with "Implement this plan?". */
export const plan = (words: string) => text(`<proposed_plan>\n${words}\n</proposed_plan>`);

/** A command in the sandbox. */
export const shell = (cmd: string, more: object = {}) => code('exec_command', { cmd, ...more });

/** A command that needs approval. */
export const escalated = (cmd: string, more: object = {}) =>
  shell(cmd, {
    sandbox_permissions: 'require_escalated',
    justification: 'May I run this outside the sandbox?',
    ...more,
  });

/** It needs approval, since the rig's sandbox is read-only. */
export const anyPatch = (body: string) => code('apply_patch', `*** Begin Patch\n${body}\n*** End Patch\n`);

/** Adds a file. */
export const patch = (file: string, line: string) => anyPatch(`*** Add File: ${file}\n+${line}`);

/** Blocks the turn. Codex takes it in Plan mode only. */
export function multipleChoice(question: string, labels: string[]): Item {
  const options = labels.map((label) => ({ label, description: `Go with ${label}` }));
  return tool('request_user_input', { questions: [{ id: 'choice', header: 'Choice', question, options }] });
}

/** Returns at once, and leaves the question on the screen. */
export const asyncChoice = (title: string, options: string[]) =>
  tool('request_user_input_async', { questions: [{ title, options }] });
