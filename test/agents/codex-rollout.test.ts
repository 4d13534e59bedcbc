// Readings of Codex's rollouts that the real client reaches only after a long time, or in an older version.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codexArchive } from '../../src/agents/codex/archive.ts';
import { hasCallReturned } from '../../src/agents/codex/calls.ts';
import { readSequel } from '../../src/agents/codex/sequel.ts';
import { writeWithFolders } from '../rig/home.ts';
import { scratchHome } from '../rig/scratch.ts';

/** Record number N is written N seconds into 1970. */
function rolloutOf(...payloads) {
  const file = join(scratchHome().root, 'rollout.jsonl');
  const lineOf = (payload, index) => JSON.stringify({ timestamp: new Date((index + 1) * 1000), payload });
  writeWithFolders(file, `${payloads.map(lineOf).join('\n')}\n`);
  return file;
}
const call = (call_id) => ({ type: 'custom_tool_call', call_id });
const output = (call_id, text = 'Script completed') => ({ type: 'custom_tool_call_output', call_id, output: text });
const started = (turn_attribution) => ({ type: 'task_started', turn_attribution });

test.each([
  ['has come back', [call('a'), call('b'), output('a'), output('b')], true],
  ['may be the one that still runs', [call('a'), call('b'), output('a')], false],
  ['has only yielded', [call('a'), call('b'), output('a', 'Script running with cell ID 1'), output('b')], false],
  ['is unknown', [call('a'), output('a'), call('b'), output('b')], false],
])('a dialog whose call %s', (_, records, expected) => {
  expect(hasCallReturned(rolloutOf(...records), 2500, 2500)).toBe(expected);
});

test.each([
  ['a compaction', [started(undefined)], undefined],
  ["an older version's rollback", [{ type: 'thread_rolled_back' }], 'rewind'],
  ["another agent's turn", [started({ initiating_agent_path: '/root/one' })], 'wake-up'],
  [
    'a prompt whose hook was lost',
    [started({ turn_trigger: 'user' }), { type: 'item_completed', item: { type: 'UserMessage' } }],
    'answer',
  ],
])('a question that %s follows', (_, records, expected) => {
  const transcript = rolloutOf(started({ turn_trigger: 'goal' }), ...records);
  expect(readSequel({ transcript }, 'id', 1500)).toBe(expected);
});

test("a rewind's rollout belongs to its thread", () => {
  const [thread, file] = ['01a2c409-d885-75c0-af0f-ee2116f32ce6', '01a2c40b-0783-7672-b9fa-17b129e51966'];
  expect(codexArchive.idOf(`rollout-2026-01-02T03-04-05-${thread}_${file}`)).toBe(thread);
});
