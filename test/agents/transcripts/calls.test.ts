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

const OPENED = 60_000;

test.for([
  ['has not started', [called('a')], false],
  ['started after its dialog opened', [called('a'), started('a', OPENED + 500)], true],
  ['was refused', [called('a'), ended('a', OPENED + 500)], true],
  [
    'a second terminal gave up for lost',
    [called('a'), { ...ended('a', OPENED + 500), toolCallEnded: 'end_unknown' }],
    false,
  ],
  ['repeats one that has ended', [called('a'), started('a', OPENED - 900), ended('a', OPENED - 20)], false],
  ['repeats one that still runs', [called('a'), started('a', OPENED - 20), called('b')], false],
])('a call that %s', ([, records, isPast]) => {
  expect(isPastDialog(scratchFile(jsonl(records)), callOf('Bash', input, undefined), undefined, OPENED)).toBe(isPast);
});
