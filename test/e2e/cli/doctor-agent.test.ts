import { mkdirSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';

test("doctor's question goes through Codex's hook where only that is set up, though Claude Code is there", async () => {
  const home = scratchHome();
  home.configure();
  mkdirSync(`${home.home}/.codex`);
  await home.nudge(['setup', '--yes']);
  writeWithFolders(`${home.home}/.claude/settings.json`, '{}');
  const { launcher } = home.paths;
  renameSync(launcher, `${launcher}-real`);
  writeWithFolders(launcher, '#!/bin/sh\necho "$1" >> "$HOME/ran"\nexec "$0-real" "$@"\n', 0o755);

  expect((await home.nudge(['doctor'])).stdout).toContain('OK    Test event');
  expect(readOr(`${home.home}/ran`)).toBe('--locate\ncodex\n');
  expect(home.spoken()).toEqual([expect.stringMatching(/nudge doctor session\. Can you hear me\?$/)]);
});
