// The readers of both agents' transcripts, and the limits on what is read.
import { appendFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { rowOf } from '../../daemon/outlets/panel/state.ts';
import { readClaudeConversation as claude } from '../../src/agents/claude/conversation.ts';
import { readCodexConversation as codex } from '../../src/agents/codex/conversation.ts';
import { readConversation, readProgress } from '../../src/agents/transcripts/conversation.ts';
import { readToolCall } from '../../src/agents/transcripts/tool-call.ts';
import { typedReply } from '../../src/agents/wording.ts';
import { describe as describeSession } from '../../src/core/describe.ts';
import { newSession } from '../../src/core/session.ts';
import { writeWithFolders } from '../rig/home.ts';
import { scratchHome } from '../rig/scratch.ts';

const AT = '2026-01-01T00:00:10.000Z';
const HUGE = 'x'.repeat(2 * 1024 * 1024);

const record = (role, content, rest = {}) => ({
  isSidechain: false,
  type: role,
  message: { role, content },
  timestamp: AT,
  sessionId: 's',
  ...rest,
});
const user = (content, rest = {}) => record('user', content, rest);
const text = (words) => ({ type: 'text', text: words });
const says = (words, rest = {}) => record('assistant', [text(words)], rest);
const calls = (id, name, input) => record('assistant', [{ type: 'tool_use', id, name, input }]);
const result = (id, content = 'ok') => user([{ tool_use_id: id, type: 'tool_result', content }]);
const item = (payload) => ({ timestamp: AT, type: 'response_item', payload });
const event = (payload) => ({ timestamp: AT, type: 'event_msg', payload });
const asks = (words) => event({ type: 'item_completed', item: { type: 'UserMessage', content: [text(words)] } });
const message = (role, words) => item({ type: 'message', role, content: [text(words)] });

function transcript(read) {
  const file = join(scratchHome().root, 'transcript.jsonl');
  writeFileSync(file, '');
  return {
    file,
    add: (...records) => appendFileSync(file, records.map((each) => `${JSON.stringify(each)}\n`).join('')),
    lines: () => readConversation(file, read).items.map(({ kind, tool, text }) => `${tool ?? kind}: ${text}`),
    progress: () => readProgress(file, read),
  };
}

describe('a Claude Code transcript', () => {
  test('gives the words and the calls, and nothing that was injected', () => {
    const { add, lines } = transcript(claude);
    add(
      user([text('<ide_opened_file>a.ts</ide_opened_file>'), text('Fix <b>it</b>')]),
      user('<system-reminder>Context</system-reminder>', { isMeta: true }),
      record('assistant', [{ type: 'thinking', thinking: 'Hmm' }]),
      says('A subagent speaks', { isSidechain: true }),
      calls('1', 'Bash', { command: 'ls\n  -l', description: 'List' }),
      result('1'),
      { attachment: { type: 'queued_command', prompt: 'And the docs' }, type: 'attachment', sessionId: 's' },
      says('Done.'),
      user('<task-notification>over</task-notification>', { origin: { kind: 'task-notification' } }),
      { type: 'system', subtype: 'compact_boundary', sessionId: 's' },
      user('A summary', { isCompactSummary: true }),
      user('<bash-input>pwd</bash-input>'),
      user('<bash-stdout>/</bash-stdout><bash-stderr></bash-stderr>'),
      user(
        '<command-message>review</command-message><command-name>/review</command-name><command-args>7</command-args>',
      ),
      says('API Error: 500', { isApiErrorMessage: true }),
      user([text('[Request interrupted by user]')]),
    );
    expect(lines()).toEqual([
      'prompt: Fix <b>it</b>',
      'Bash: ls -l',
      'prompt: And the docs',
      'message: Done.',
      'notice: The conversation was compacted',
      'prompt: !pwd',
      'prompt: /review 7',
      'notice: API Error: 500',
      'notice: Interrupted',
    ]);
  });

  test("takes no key of a tool's input for the record's own", () => {
    const { add, lines } = transcript(claude);
    add(calls('a', 'Mail', { attachment: { type: 'file' }, query: 'menu' }));
    add(calls('b', 'Search', { isSidechain: true, query: 'rye' }));
    expect(lines()).toEqual(['Mail: menu', 'Search: rye']);
  });

  test('names the call that has no result, however large the others are', () => {
    const { add, lines, progress } = transcript(claude);
    add(calls('0', 'Lost', {}), user('Go'));
    expect(progress()).toEqual({});
    add(calls('toolu_1', 'Bash', {}), calls('toolu_2', 'Write', { content: HUGE }));
    expect(progress()).toEqual({ tool: 'Write' });
    add(result('toolu_2', HUGE));
    expect(progress()).toEqual({ tool: 'Bash' });
    add(user([{ type: 'tool_result', content: HUGE, tool_use_id: 'toolu_1' }]), says(HUGE));
    expect(progress()).toEqual({});
    expect(lines().slice(2)).toEqual(['Bash: ', 'Write: ', 'message: (Too long to show here)']);
  });

  test('is read from its end, within limits, whatever comes before', () => {
    const { file, add, lines } = transcript(claude);
    truncateSync(file, 2 ** 30);
    appendFileSync(file, '\n');
    add(says('Past a hole'));
    expect(readConversation(file, claude)).toMatchObject({ items: [{ text: 'Past a hole' }], hasEarlier: true });
    add(...Array.from({ length: 300 }, (_, index) => says(`Line ${index}`)), says(`Start${'.'.repeat(50_000)}End?`));
    appendFileSync(file, '{"type":"assistant","message":{"content":"still being wri');
    expect(lines()).toHaveLength(200);
    expect(lines().at(-1)).toBe(`message: Start${'.'.repeat(50_000)}End?`);
  });
});

test("a reply that a hook passed on is the person's, and other hooks' output is not", () => {
  const outputs = [typedReply({ type: 'text', text: 'Yes' }), 'Lint failed'];
  const [ofClaude, ofCodex] = [transcript(claude), transcript(codex)];
  ofClaude.add(...outputs.map((output) => user(`Stop hook feedback:\n${output}`, { isMeta: true })), {
    attachment: { type: 'hook_additional_context', content: outputs, hookEvent: 'Stop' },
    type: 'attachment',
  });
  ofCodex.add(event({ type: 'item_completed', item: { type: 'HookPrompt', fragments: outputs.map(text) } }));
  expect([ofClaude.lines(), ofCodex.lines()]).toEqual([['prompt: Yes', 'prompt: Yes'], ['prompt: Yes']]);
});

describe('a Codex rollout', () => {
  test('gives each thing once, and its state from start to interruption', () => {
    const { add, lines, progress } = transcript(codex);
    const session = { ...newSession('s'), turn: { by: 'person', at: Date.parse(AT) - 1000 } };
    const view = () => rowOf(describeSession(session, { progress: progress() }, 0), 0);
    add(message('developer', 'Rules'), message('user', '<environment_context>x</environment_context>'));
    add(message('user', 'Fix it'), asks('Fix it'), item({ type: 'reasoning', summary: [text('Hmm')] }));
    expect(view()).toMatchObject({ state: 'working', thinking: true });
    add(item({ type: 'function_call', name: 'exec_command', arguments: '{"cmd":"npm test"}', call_id: 'a' }));
    expect(view()).toMatchObject({ state: 'working', tool: 'exec_command', thinking: false });
    add(item({ type: 'function_call_output', call_id: 'a', output: HUGE }));
    expect(view()).toMatchObject({ thinking: true });
    add(
      event({ type: 'item_completed', item: { type: 'AgentMessage', content: [text('Patching.')] } }),
      message('assistant', 'Patching.'),
      message('assistant', 'Notes to self'),
      { type: 'compacted', payload: { message: 'Summary: Notes to self' } },
      item({ type: 'custom_tool_call', call_id: 'b', name: 'apply_patch', input: '*** Update File: a.ts\n+x' }),
      item({ type: 'custom_tool_call', name: 'exec', input: 'await tools.exec_command({cmd:"echo \\"a\\""})' }),
      item({
        type: 'custom_tool_call',
        name: 'exec',
        input: 'tools.apply_patch("*** Begin Patch\\n*** Delete File: b.ts\\n*** Add File: c.ts\\n+x")',
      }),
      event({ type: 'turn_aborted' }),
    );
    expect(view()).toMatchObject({ state: 'idle', tool: undefined });
    session.turn.at += 2000;
    expect(view()).toMatchObject({ state: 'working', thinking: true });
    add(asks('Again'), event({ type: 'task_complete', error: { message: '{"error":{"message":"No quota"}}' } }));
    expect(lines()).toEqual([
      'prompt: Fix it',
      'exec_command: npm test',
      'message: Patching.',
      'notice: The conversation was compacted',
      'apply_patch: a.ts',
      'exec: echo "a"',
      'exec: b.ts, c.ts',
      'notice: Interrupted',
      'prompt: Again',
      'notice: The turn failed. No quota',
    ]);
  });
});

describe('a call that is opened', () => {
  const opened = ({ file }, read) =>
    readConversation(file, read).items.map(({ id, outcome }) => ({ outcome, ...readToolCall(file, read, id) }));
  const brief = (...source) => opened(...source).map(({ outcome, output }) => [outcome, output?.start]);

  test('has its whole input, and its own result in whatever order the results come', () => {
    const source = transcript(claude);
    const image = { type: 'image', source: { data: HUGE } };
    source.add(calls('a', 'Bash', { command: 'ls\n  -l', timeout: 5 }), calls('b', 'Read', {}), calls('c', 'Bash', {}));
    source.add(result('b', [text('A chart'), image]));
    source.add(user([{ type: 'tool_result', content: '\x1b[31mNo\x1b[0m\r\nway', is_error: true, tool_use_id: 'a' }]));
    expect(brief(source, claude)).toEqual([
      ['failed', 'No\nway'],
      ['done', 'A chart\n(Not shown: image)'],
      [undefined, undefined],
    ]);
    expect(opened(source, claude)[0].input).toEqual([
      { name: 'command', value: { start: 'ls\n  -l' } },
      { name: 'timeout', value: { start: '5' } },
    ]);
    expect(readToolCall(source.file, claude, '../other.jsonl')).toBeUndefined();
  });

  test('says how much of a very long text is left out', () => {
    const source = transcript(claude);
    source.add(calls('a', 'Bash', {}), result('a', `A${HUGE}Z`), calls('b', 'Bash', {}), result('b', HUGE.repeat(5)));
    const [{ start, leftOut, end }, overLimit] = opened(source, claude).map(({ output }) => output);
    expect([start[0], start.length, leftOut, end.at(-1)]).toEqual(['A', 100_000, HUGE.length + 2 - 200_000, 'Z']);
    expect(overLimit).toEqual({ start: '(Too long to show here)' });
  });

  test("reads a saved output from the session's own folder, and no other file that a result names", () => {
    const source = transcript(claude);
    const saved = (path) => `<persisted-output>\nSaved to: ${path}\n\nPreview`;
    const [own, other] = ['transcript', 'other'].map((name) => join(source.file, '..', name, 'tool-results'));
    writeWithFolders(`${own}/a.txt`, 'All of it');
    writeWithFolders(`${other}/b.txt`, 'Private');
    const paths = [`${own}/a.txt`, `${other}/b.txt`, `${own}/../../other/tool-results/b.txt`];
    for (const path of paths) source.add(calls(path, 'Bash', {}), result(path, saved(path)));
    expect(brief(source, claude).map(([, output]) => output)).toEqual(['All of it', ...paths.slice(1).map(saved)]);
  });

  test('of Codex has the commands that ran inside it, and none that ran between calls', () => {
    const source = transcript(codex);
    const ran = (id, cmd, exit_code) => {
      const ending = { exit_code, status: exit_code ? 'failed' : 'completed', aggregated_output: `${cmd} said\n` };
      return event({
        type: 'item_completed',
        item: { type: 'CommandExecution', id, command: ['sh', '-c', cmd], ...ending },
      });
    };
    const call = (call_id) => item({ type: 'custom_tool_call', name: 'exec', call_id, input: 'script' });
    const returns = (call_id, output = 'Script completed') =>
      item({ type: 'custom_tool_call_output', call_id, output });
    source.add(call('a'), ran('1', 'one', 0), ran('2', 'two', 3), returns('a'), ran('3', 'stray', 1));
    source.add(call('b'), call('c'), ran('c', 'own', 0), returns('b', 'Script failed'), returns('c'));
    expect(brief(source, codex)).toEqual([
      ['failed', '$ one\none said\n\n$ two\ntwo said\n(Exit code 3)'],
      ['failed', 'Script failed'],
      ['done', '$ own\nown said'],
    ]);
    expect(opened(source, codex)[0].returned).toEqual({ start: 'Script completed' });
  });
});
