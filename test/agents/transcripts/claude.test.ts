import { execFileSync } from 'node:child_process';
import { appendFileSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { currentTurnText, interruptedSince, readTitle } from '../../../src/agents/claude/transcript.ts';
import * as r from './records.ts';

const file = (...records) => r.scratchFile(r.jsonl(...records));
const asked = [r.prompt('Add rye'), r.says('Print the menu?')];
const bulk = (megabytes) => r.toolResult('x'.repeat(megabytes * 1024 * 1024));

test.each([
  ['tool calls', [r.toolCall(), r.toolResult()]],
  ['a huge tool result', [r.toolCall(), bulk(10)]],
  ['compaction', r.compaction()],
  ['an API error', [r.apiError('Overloaded.')]],
])("the turn's text is found behind %s", (_, records) => {
  expect(currentTurnText(file(asked, records))).toBe('Print the menu?');
});

test.each([
  ['a prompt', [r.prompt('Yes')]],
  ['a prompt with a huge image', [r.prompt([{ type: 'image', source: { data: 'A'.repeat(9_000_000) } }])]],
  ['a mid-turn prompt', [r.queued('Yes', 'human')]],
  ['a finished task', [r.taskFinished()]],
  ['a cron', [r.cronFired()]],
  ["a Stop hook's feedback", [r.user('Stop hook feedback:\nGo on', { isMeta: true })]],
  ['an interruption', [r.interruption()]],
  ['text that was cut off', [r.says('Or shall', { isAbortedMidStream: true })]],
  ['more than the search covers', [bulk(17)]],
])('earlier text is not returned after %s', (_, records) => {
  expect(currentTurnText(file(asked, records, r.toolCall(), r.toolResult()))).toBeUndefined();
});

test('a 3 GB transcript whose huge last line is cut is read from its end', () => {
  const path = file(r.customTitle('Bakery'));
  truncateSync(path, 3 * 1024 ** 3);
  appendFileSync(path, `\n${r.jsonl(asked, r.says('x'.repeat(10_000_000))).slice(0, -500)}`);
  expect(currentTurnText(path)).toBe('Print the menu?');
  expect(readTitle(path)).toEqual({ text: 'Bakery', byUser: true });
  expect(interruptedSince(path, 0)).toBe(false);
});

test("the person's latest title wins over a later one by the AI", () => {
  const path = file(r.customTitle('Old'), r.customTitle('Café'), asked, r.aiTitle('Menu'));
  expect(readTitle(path)).toEqual({ text: 'Café', byUser: true });
});

test("the AI's latest title serves when the person has none", () => {
  const lookalike = r.toolCall({ type: 'custom-title', customTitle: 'No' });
  expect(readTitle(file(r.aiTitle('Old'), bulk(1), r.aiTitle('Menu'), lookalike))).toEqual({
    text: 'Menu',
    byUser: false,
  });
  expect(readTitle(file(r.aiTitle('Menu'), r.customTitle('Old'), r.customTitle('')))?.text).toBe('Menu');
  expect(readTitle(file(asked))).toBeUndefined();
});

test('an interruption counts from its own millisecond, even after a later turn', () => {
  const at = (ms) => ({ timestamp: new Date(ms).toISOString() });
  const path = file(r.interruption(at(5000)), r.prompt('Again', at(6000)), r.says('Done.', at(7000)));
  expect([4999, 5000, 5001].map((ms) => interruptedSince(path, ms))).toEqual([true, true, false]);
});

test('after the clock is set back, only an interruption that nothing has followed counts', () => {
  const now = Date.now();
  const ahead = (minutes) => ({ timestamp: new Date(now + minutes * 60_000).toISOString() });
  const earlier = [r.interruption(ahead(40)), r.prompt('Again', ahead(50))];
  expect(interruptedSince(file(earlier), now)).toBe(false);
  expect(interruptedSince(file(earlier, r.interruption(ahead(55))), now)).toBe(true);
});

test("a subagent's interruption, or a quoted one, does not count", () => {
  const quoted = '[Request interrupted by user]';
  expect(interruptedSince(file(r.interruption({ isSidechain: true }), r.toolResult(quoted)), 0)).toBe(false);
});

test('a missing file, a folder, a pipe, a device and junk give nothing', () => {
  const junk = r.scratchFile(Buffer.from([0, 255, 10, 123, 125, 10]));
  execFileSync('mkfifo', [`${junk}.pipe`]);
  for (const path of [`${junk}.gone`, dirname(junk), `${junk}.pipe`, '/dev/zero', junk, r.scratchFile(''), '', '\0']) {
    expect([currentTurnText(path), readTitle(path), interruptedSince(path, 0)]).toEqual([undefined, undefined, false]);
  }
});
