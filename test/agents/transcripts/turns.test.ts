import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { MAX_LINE_LENGTH } from '../../../matcher/limits.ts';
import { matchTurns } from '../../../matcher/transcript/turns.ts';
import { linesFromStart } from '../../../src/agents/transcripts/lines-from-start.ts';
import * as r from './records.ts';
import * as c from './rollout.ts';

const PRINT = 'Should I print it?';
const BAKE = 'Should I bake it?';
const REPORT = 'The menu is printed.';

/** What each turn says, or why it is quiet where the reason lies in the transcript. */
async function turnsOf(text, { chunkBytes = 65_536, ...options } = {}) {
  const bytes = Buffer.from(text);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkBytes) }, (_, index) =>
    bytes.subarray(index * chunkBytes, (index + 1) * chunkBytes),
  );
  const turns = [];
  for await (const { verdict } of matchTurns(linesFromStart(Readable.from(chunks)), options)) {
    turns.push(verdict.tail || (verdict.sentences ? 'done' : verdict.rule));
  }
  return turns;
}

test.each([
  ['an answered question', [r.says(PRINT), r.prompt('Yes'), r.says(REPORT)], [PRINT, 'done']],
  ['a prompt that nothing follows', [r.says(PRINT), r.prompt('Yes')], [PRINT]],
  ['narration before a tool', [r.says(BAKE), r.toolCall(), r.toolResult(), r.says(REPORT)], ['done']],
  [
    'a message in blocks',
    [r.says(PRINT, { id: 'a' }), r.says('Or not?', { id: 'a' })],
    [expect.stringContaining(PRINT)],
  ],
  ['a mid-turn prompt', [r.says(BAKE), r.queued('No', 'human'), r.says(PRINT)], [PRINT]],
  ['a wake-up', [r.says(PRINT), r.taskFinished(), r.says(BAKE)], [PRINT, BAKE]],
  ['an interruption', [r.says(BAKE), r.interruption(), r.prompt('Print'), r.says(PRINT)], ['interrupted', PRINT]],
  ['an API error', [r.apiError('Overloaded.'), r.prompt('Again'), r.says(PRINT)], ['no-message', PRINT]],
  ['compaction and a sidechain', [r.says(PRINT), ...r.compaction(), r.says(BAKE, { isSidechain: true })], [PRINT]],
])('Claude Code: %s', async (_, records, turns) => {
  expect(await turnsOf(r.jsonl(r.prompt('Add rye'), records))).toEqual(turns);
});

test.each([
  ['today', c.today],
  ['with message events', c.withMessageEvents],
  ['without envelopes', c.bare],
])('Codex %s: repeats make no extra turn', async (_, { prompt, says }) => {
  const text = r.jsonl(prompt('Add rye'), says(PRINT), prompt('Yes'), says(REPORT), prompt('Next'), says(BAKE));
  expect(await turnsOf(text)).toEqual([PRINT, 'done', BAKE]);
});

test('Codex: aborted and failed turns count, and compaction and rollback do not', async () => {
  const { prompt, says } = c.today;
  const text = r.jsonl(
    [...prompt('Add rye'), ...says(PRINT), c.event('thread_rolled_back')],
    [...c.compaction(BAKE), c.finished(null)],
    [...prompt('Yes'), c.aborted()],
    [...prompt('Again'), c.failed()],
  );
  expect(await turnsOf(text)).toEqual([PRINT, 'interrupted', 'no-message']);
});

test('the classic rules judge the text of an interrupted turn', async () => {
  expect(await turnsOf(r.jsonl(r.says(BAKE), r.interruption()), { rules: 'classic' })).toEqual([BAKE]);
});

test('chunks may end anywhere, with a BOM, CRLF and no final newline', async () => {
  const text = `\ufeff${r.jsonl(r.says('Should I call the café?'), r.prompt('No'), r.says(BAKE))}`;
  expect(await turnsOf(text.replaceAll('\n', '\r\n\r\n').trimEnd(), { chunkBytes: 1 })).toEqual([
    'Should I call the café?',
    BAKE,
  ]);
});

test('lines over the limit are told by their head, unless they are cut', async () => {
  const huge = 'x'.repeat(MAX_LINE_LENGTH);
  const text = r.jsonl(r.says(PRINT), r.prompt(huge), r.says(huge), r.prompt('Again'), r.says(BAKE), r.says(huge));
  expect(await turnsOf(text.slice(0, -500))).toEqual([PRINT, 'too-long', BAKE]);
});

test.each(['', 'Print it?\n'])('%j is no transcript', async (text) => {
  expect(await turnsOf(text)).toEqual(['not-a-transcript']);
});
