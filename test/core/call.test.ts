import { stripVTControlCharacters } from 'node:util';
import { expect, test } from 'vitest';
import { detailLines } from '../../src/cli/answer/detail.ts';
import { compareLines } from '../../src/core/call/compare.ts';
import { rowsOf } from '../../src/core/call/rows.ts';
import { spansOf } from '../../src/core/call/spans.ts';

const request = (rest) => ({ kind: 'permission', tool: 'Edit', warnings: [], always: [], ...rest });
const shown = (rest) => detailLines(request(rest), { colour: false }).map((line) => line.trim());
const diff = (before, after) => shown({ diffs: [{ file: 'a', notes: [], runs: compareLines(before, after) }] });
const numbered = (count, line = (index) => `line ${index}\n`) =>
  Array.from({ length: count }, (_, at) => line(at + 1)).join('');

test('one changed line in 200 has its number and context, and the rest is counted', () => {
  expect(diff(numbered(200), numbered(200).replace('line 150', 'line 0'))).toEqual([
    'a  +1 -1',
    '⋮ 146 unchanged lines',
    ...['147   line 147', '148   line 148', '149   line 149', '150 - line 150', '150 + line 0'],
    ...['151   line 151', '152   line 152', '153   line 153', '⋮ 47 unchanged lines'],
  ]);
});

test.for([
  ['\tx\n', '    x\n', ['1 - →   x', '1 + ····x']],
  ['a b\n', 'a  b \n', ['1 - a·b', '1 + a··b·']],
  ['x\n', 'x', ['1 - x', '1 + x <no newline>']],
  ['x\r\n', 'x\n', ['1 - x <CRLF>', '1 + x']],
  ['x\r\n', 'y\r\n', ['Lines end in CRLF', '1 - x', '1 + y']],
  ['', 'a b  \n', ['1 + a b··']],
  ['x\n', 'x\u200b\n', ['1 - x', '1 + x<U+200B>']],
])('%j and %j do not look alike', ([before, after, lines]) => {
  expect(diff(before, after).slice(1)).toEqual(lines);
});

test.for([
  ['run(opts, 17)', 'run(opts, 18)', ['18']],
  ['one thing', 'quite another matter', []],
  [`${'a'.repeat(20_000)}😀z`, `${'a'.repeat(20_000)}😁z`, ['😁z']],
])('the changed words of pair %#', ([before, after, words]) => {
  const spans = spansOf(rowsOf(compareLines(before, after))[1]);
  expect(spans.filter(({ isChanged }) => isChanged).map(({ text }) => text)).toEqual(words);
  expect(spans.map(({ text }) => text).join('')).toBe(after);
});

test.for([
  ['every other line changed', numbered(5000), numbered(5000, (at) => `line ${at % 2 ? at : -at}\n`), 2500],
  ['its lines reversed', numbered(5000), numbered(5000, (at) => `line ${5001 - at}\n`), 0],
])('a diff of a file with %s loses nothing', ([, before, after, same]) => {
  const runs = compareLines(before, after);
  const without = (kind) => runs.flatMap(({ is, text }) => (is === kind ? [] : text)).join('');
  expect([without('added'), without('removed')]).toEqual([before, after]);
  expect(runs.filter(({ is }) => is === 'same')).toHaveLength(same);
});

test('an input is shown as fields, in which a text cannot pass for another value or field', () => {
  const input = { url: 'https://example.com', sql: 'select 1\nlimit: 2', limit: 2, id: '2', 'a\nb': [] };
  expect(shown({ detail: { type: 'input', input }, subagent: 'Explore' })).toEqual([
    ...['url: https://example.com', 'sql:', '│ select 1', '│ limit: 2', 'limit: 2', 'id: "2"', '"a\\nb": []'],
    'Asked by the subagent Explore',
  ]);
});

test("no control character of the agent's reaches a terminal", () => {
  const text = 'a\x1b[2J\x9b\r\x07\u202e\t\nb';
  for (const rest of [
    { detail: { type: 'command', command: text }, description: text, reason: text, subagent: text, pattern: text },
    { detail: { type: 'input', input: { [text]: text } } },
    { detail: { type: 'patch', files: [text], patch: text }, whyNoDiff: text },
    { detail: { type: 'edit', file: text, changes: [{ before: text, after: `${text}c` }] } },
    { diffs: [{ file: text, notes: [text], runs: compareLines('', text) }] },
  ]) {
    const plain = detailLines(request(rest), { colour: false });
    expect(plain.join('')).not.toMatch(/\p{C}/u);
    expect(detailLines(request(rest), { colour: true }).map(stripVTControlCharacters)).toEqual(plain);
  }
});
