import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Preview } from '../../daemon/host/preview.ts';
import { findKit } from '../../src/agents/kits.ts';
import { scratchHome } from '../rig/scratch.ts';

const edit = (before, after, everywhere) => [
  'claude',
  { type: 'edit', file: 'a', changes: [{ before, after, everywhere }] },
];
const patch = (body) => ['codex', { type: 'patch', files: ['a'], patch: `*** Begin Patch\n${body}\n*** End Patch` }];
const holding = (content) => (file) => writeFileSync(file, content);

test.for([
  ['a is not a regular file', (file) => execFileSync('mkfifo', [file]), edit(undefined, 'x')],
  ['a is too large to compare', holding('x'.repeat(5_000_000)), edit(undefined, 'x')],
  ['too many lines', holding('\n'.repeat(400_000)), edit(undefined, 'x')],
  ['a is not text in UTF-8', holding(Buffer.from('café', 'latin1')), edit(undefined, 'x')],
  ['would grow too large', holding('x'.repeat(100_000)), edit('x', 'y'.repeat(100_000), true)],
  ['is not in the file', holding('a\n'), edit('b', 'c')],
  ['more than once', holding('b b\n'), edit('b', 'c')],
  ['were not found in a', holding('a\n'), patch('*** Update File: a\n@@\n-b\n+c')],
  ['There is no file a', () => {}, patch('*** Delete File: a')],
  ['one file twice', holding('a\n'), patch('*** Delete File: a\n*** Add File: ./a\n+b')],
  ['not known', holding('a\n'), patch('*** Update File: a\n@@\n-a\n *** Delete File: b')],
])('the call stays as it was written, with the reason "%s"', ([reason, prepare, [agent, detail]]) => {
  const folder = scratchHome().project;
  prepare(join(folder, 'a'));
  const call = { kind: 'permission', tool: 'Edit', detail, folder, warnings: [], always: [] };
  expect(new Preview(call, findKit(agent)).request).toEqual({ ...call, whyNoDiff: expect.stringContaining(reason) });
});
