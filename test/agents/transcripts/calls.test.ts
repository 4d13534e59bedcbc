// Whether Claude Code's transcript shows that it has got past a dialog.
import { expect, test } from 'vitest';
import { callOf, isPastDialog } from '../../../src/agents/claude/calls.ts';
import { jsonl, scratchFile } from './records.ts';

const input = { command: 'make loaves' };
const stamp = (at) => new Date(at).toISOString();
const called = (id) => ({ type: 'assistant', message: { content: [{ type: 'tool_use', id, name: 'Bash', input }] } });
const started = (id, at) => ({ type: 'call-started', toolUseId: id, timestamp: stamp(at) });
const ended = (id, at) => ({
  type: 'user',
  timestamp: stamp(at),
  message: { content: [{ type: 'tool_result', tool_use_id: id }] },
});

const OLD = Date.now() - 60_000;
const FRESH = Date.now() + 3_600_000;

test.for([
  ['has not started', OLD, [called('a')], false],
  ['started after its dialog opened', OLD, [called('a'), started('a', OLD + 500)], true],
  ['was refused', OLD, [called('a'), ended('a', OLD + 500)], true],
  ['was allowed by a hook quicker than ours, and still runs', OLD, [called('a'), started('a', OLD - 20)], true],
  ['may not have been written yet', FRESH, [called('a'), started('a', FRESH - 20)], false],
  ['repeats one that has ended', OLD, [called('a'), started('a', OLD - 900), ended('a', OLD - 20)], false],
  ['repeats one that still runs', OLD, [called('a'), started('a', OLD - 20), called('b')], false],
])('a call that %s', ([, openedAt, records, isPast]) => {
  expect(isPastDialog(scratchFile(jsonl(records)), callOf('Bash', input, undefined), undefined, openedAt)).toBe(isPast);
});
