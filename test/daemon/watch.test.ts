import { rmSync, writeFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { FolderWatch } from '../../src/system/folder-watch.ts';
import { scratchHome } from '../rig/scratch.ts';

test('a watch tells of its folder being deleted, with no sweep, and can then go on', async () => {
  const folder = scratchHome().paths.records;
  const [onChange, onGone] = [vi.fn(), vi.fn()];
  const watch = new FolderWatch(folder, onChange, () => {}, onGone);
  await watch.ensure();
  rmSync(folder, { recursive: true });
  await expect.poll(() => onGone).toHaveBeenCalled();
  await watch.ensure();
  writeFileSync(`${folder}/new`, '');
  await expect.poll(() => onChange).toHaveBeenCalledWith(['new']);
});
