import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSession } from '../../src/store/store.ts';
import { writeWithFolders } from '../rig/home.ts';
import { scratchHome } from '../rig/scratch.ts';
import { LOOK, store } from './rig.ts';

const TEXT = 'The café needs a disk.';
const UNREADABLE = 'Its nudge file cannot be read, because it is not saved as UTF-8.';

test.each([
  ['with a byte order mark and CRLF', Buffer.from(`\uFEFF${TEXT}\r\n`), TEXT],
  ['with colour codes', Buffer.from(`\x1b[1;32m${TEXT}\x1b[0m\n`), TEXT],
  ['that is too long, and cut inside a character', Buffer.from('語'.repeat(3000)), '語'.repeat(1000)],
  ['in UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le'), UNREADABLE],
  ['in UTF-16 with no mark', Buffer.from('A disk.', 'utf16le'), UNREADABLE],
  ['in Latin-1', Buffer.from(TEXT, 'latin1'), UNREADABLE],
])('a nudge file %s is a wait, keeps its bytes, and can be cleared', (_what, bytes, text) => {
  const { paths } = scratchHome();
  const file = `${paths.nudges}/backup`;
  writeWithFolders(file, bytes);
  expect(store(paths, [LOOK], 'backup').waits).toMatchObject([{ text }]);
  expect(readFileSync(file)).toEqual(bytes);
  store(paths, [{ type: 'forgotten' }], 'backup');
  expect(readSession(paths, 'backup').waits).toEqual([]);
});
