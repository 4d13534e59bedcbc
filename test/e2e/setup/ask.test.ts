import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ASK_SKILL_MARK } from '../../../src/agents/ask-skill.ts';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { homeWithSettings, PLAIN } from './settings-home.ts';

const skillIn = (home) => join(home.home, '.claude/skills/nudge-ask/SKILL.md');
const setup = (home, ...flags) => home.nudge(['setup', '--yes', ...flags]);

test('--ask adds the skill and three narrow rules, --older-names the link, and removal takes them all', async () => {
  const home = homeWithSettings(PLAIN);
  const link = join(home.home, '.local/bin/nudge-ask');
  await setup(home, '--ask', '--older-names');
  expect(readOr(skillIn(home))).toMatch(/^---\nname: nudge-ask\ndescription: .+\n---\n/);
  expect(home.settings().permissions.allow).toEqual(['Bash(nudge note:*)', 'Bash(nudge ask:*)', 'Bash(nudge-ask:*)']);
  expect((await setup(home, '--ask', '--older-names')).stdout).toContain('Nothing to change.');

  // What follows an allowed name cannot pick another command.
  await home.nudge(['pause']);
  for (const [program, ...args] of [[link], [home.link, 'ask']]) {
    expect(await home.exec(program, [...args, 'panel', '--url'])).toMatchObject({ exitCode: 2, stdout: '' });
    expect((await home.exec(program, [...args, 'resume'])).stderr).toContain('paused');
  }

  await home.remove();
  expect(home.text()).toBe(PLAIN);
  expect(home.listing().filter((path) => /nudge-ask|skills/.test(path))).toEqual([]);
});

test('settings that setup made for --ask are deleted again', async () => {
  const home = homeWithSettings();
  await setup(home, '--ask');
  await home.remove();
  expect(existsSync(home.file)).toBe(false);
});

test("someone else's skill, rule and command stay", async () => {
  const original = '{"permissions": {"allow": ["Bash(nudge-ask:*)"]}}';
  const home = homeWithSettings(original);
  writeWithFolders(skillIn(home), 'theirs');
  const other = home.stub('nudge-ask', 'echo theirs');
  const { stdout } = await setup(home, '--ask', '--older-names');
  expect(stdout).toContain('holds another skill');
  expect(stdout).toContain(`${other} is another program`);
  expect(home.listing().filter((path) => path.endsWith('bin/nudge-ask'))).toEqual([]);
  await home.remove();
  expect([readOr(skillIn(home)), home.text()]).toEqual(['theirs', original]);
});

test('words added to our skill are backed up at an update and at removal, and the backups block no later setup', async () => {
  const home = homeWithSettings(PLAIN);
  const addWords = (words) => writeFileSync(skillIn(home), words + readOr(skillIn(home)));
  await setup(home, '--ask');
  addWords('first');
  await setup(home, '--ask');
  addWords('second');
  await home.remove();
  expect(readOr(`${skillIn(home)}.nudge-backup-1`)).toMatch(/^first/);
  expect(readOr(`${skillIn(home)}.nudge-backup-2`)).toMatch(/^second/);
  await setup(home, '--ask');
  expect(readOr(skillIn(home))).toContain('Exit codes');
});

test('our earlier skill is updated, also in a linked skills folder, and files beside it stay', async () => {
  const home = homeWithSettings(PLAIN);
  const dotfiles = join(home.home, 'dotfiles');
  mkdirSync(dotfiles);
  symlinkSync(dotfiles, join(home.home, '.claude/skills'));
  writeWithFolders(skillIn(home), `\uFEFFolder words\r\n${ASK_SKILL_MARK}\r\n`);
  const beside = join(dirname(skillIn(home)), 'notes.md');
  writeFileSync(beside, 'mine');
  await setup(home, '--ask');
  expect(readOr(skillIn(home))).toContain('Exit codes');
  await home.remove();
  expect([existsSync(skillIn(home)), readOr(beside)]).toEqual([false, 'mine']);
});
