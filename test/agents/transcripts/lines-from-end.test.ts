import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withRegularFile } from '../../../src/agents/transcripts/file.ts';
import { linesFromEnd } from '../../../src/agents/transcripts/lines-from-end.ts';
import { readStreamEnd } from '../../../src/cli/match/stream-end.ts';
import { scratchFile } from './records.ts';

const read = (path, maxBytes = Number.POSITIVE_INFINITY) =>
  withRegularFile(path, (file) => Array.from(linesFromEnd(file, maxBytes), (line) => line.text()));

test('lines come back whole and in reverse, wherever the chunks divide them', () => {
  const path = scratchFile('');
  const bytes = fc.oneof(fc.nat(9), fc.integer({ min: 65_530, max: 65_540 }), fc.nat(200_000));
  const line = bytes.map((count) => '要'.repeat(count / 3) + 'x'.repeat(count % 3));
  fc.assert(
    fc.property(fc.array(line, { maxLength: 6 }), (lines) => {
      writeFileSync(path, lines.join('\n'));
      expect(read(path)).toEqual(lines.filter((text) => text !== '' && text !== 'x').reverse());
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a line that starts before the bound is left out', () => {
  expect(read(scratchFile('first\nsecond\nthird\n'), 9)).toEqual(['third']);
});

test('only the end of a stream is kept', async () => {
  const { bytes, size } = await readStreamEnd(
    ['aaa', 'bbb', 'ccc'].map((text) => Buffer.from(text)),
    4,
  );
  expect([bytes.toString(), size]).toEqual(['bbbccc', 9]);
});
