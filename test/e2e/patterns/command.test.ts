import { existsSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DEFAULT_PATTERNS } from '../../../src/patterns/defaults.ts';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { homeWithSettings, PLAIN } from '../setup/settings-home.ts';

test('patterns are off until init, which seeds, imports and registers; removal leaves the file', async () => {
  const original = '{"permissions": {"ask": ["mcp__db", "WebSearch"]}}';
  const home = homeWithSettings(original);
  expect((await home.setup()).stdout).toContain('nudge setup --patterns');
  expect([existsSync(home.paths.patterns), home.settings().hooks.PreToolUse]).toEqual([false, undefined]);

  expect((await home.nudge(['patterns', 'init'])).stdout).toMatch(/WebSearch.*Patterns are on/s);
  expect(readOr(home.paths.patterns).replace(DEFAULT_PATTERNS, '')).toMatch(
    /^\n# .* \d{4}-\d\d-\d\d\nMcp\(db__\*\)\n$/,
  );
  const { PreToolUse, PermissionRequest } = home.settings().hooks;
  expect(PreToolUse).toEqual([{ matcher: expect.any(String), hooks: PermissionRequest[0].hooks }]);
  const covered = ['Bash', 'Edit', 'Write', 'Read', 'MultiEdit', 'NotebookEdit', 'mcp__a__b'];
  expect([...covered, 'TodoWrite', 'BashOutput'].filter((name) => name.match(PreToolUse[0].matcher))).toEqual(covered);

  writeFileSync(home.paths.patterns, '');
  expect((await home.nudge(['patterns', 'init'])).stdout).toContain('Nothing to change.');
  await home.nudge(['patterns', 'import']);
  await home.remove();
  expect([home.text(), readOr(home.paths.patterns)]).toEqual([
    original,
    expect.stringMatching(/^#.*\nMcp\(db__\*\)\n$/),
  ]);
});

test('the hook follows the file, and doctor says where they differ and which lines are bad', async () => {
  const home = homeWithSettings(PLAIN);
  home.configure();
  await home.setup();
  const without = home.text();
  const doctor = async () => (await home.nudge(['doctor'])).stdout;
  const theirs = 'Bash(rm:*)\r\nShell(ls)\r\n';
  writeWithFolders(home.paths.patterns, theirs);
  const report = await doctor();
  expect(report).toMatch(/FAIL .*patterns.txt exists, but its PreToolUse hook is not registered/);
  expect(report).toMatch(/WARN .*line 2: Shell\(ls\): "Shell" is not one of/);
  await home.setup();
  expect([home.settings().hooks.PreToolUse.length, readOr(home.paths.patterns)]).toEqual([1, theirs]);

  rmSync(home.paths.patterns);
  expect(await doctor()).toMatch(/WARN .*patterns.txt is gone/);
  expect((await home.setup()).stdout).toContain('remove our hook for PreToolUse');
  expect(home.text()).toBe(without);
});

test('setup --patterns does it all in one run, which removal undoes', async () => {
  const home = homeWithSettings();
  await home.nudge(['setup', '--yes', '--patterns']);
  expect([readOr(home.paths.patterns), home.settings().hooks.PreToolUse.length]).toEqual([DEFAULT_PATTERNS, 1]);
  await home.remove();
  expect(existsSync(home.file)).toBe(false);
});

test('test prints the deciding rule, and takes no flag of the command for its own', async () => {
  const home = homeWithSettings();
  const run = async (...args) => {
    const { exitCode, stdout } = await home.nudge(['patterns', 'test', ...args]);
    return [exitCode, stdout];
  };
  expect(await run('rm x')).toEqual([1, '']);
  writeWithFolders(home.paths.patterns, `${DEFAULT_PATTERNS}Mcp(db__*)`);
  const cases = [
    [['git push --force'], 0, 'Bash(*--force*)'],
    [['rm', '--help', '--version', '--tool', 'Edit'], 0, 'Bash(rm:*)'],
    [['bash', '-c', 'ls; rm x'], 0, 'Bash(rm:*)'],
    [['--tool', 'write', '.env'], 0, 'Write(**/.env*)'],
    [['--tool', 'Mcp', 'mcp__db__drop'], 0, 'Mcp(db__*)'],
    [['echo', 'a; rm x'], 1, ''],
    [['--tool', 'Grep', 'x'], 2, ''],
    [[], 2, ''],
  ];
  for (const [args, ...result] of cases) expect(await run(...args), args.join(' ')).toEqual(result);
});

test.for([['init'], ['import'], ['test', 'ls']])('patterns %s names a line that cannot match', async (args) => {
  const home = homeWithSettings(PLAIN);
  writeWithFolders(home.paths.patterns, 'Bash(rm:*)\nEdit(../keys)\n');
  const { stdout, stderr } = await home.nudge(['patterns', ...args]);
  expect(stdout + stderr).toMatch(/line 2: .*write the whole path/);
});

test.for([
  [undefined, true],
  ['bypassPermissions', true],
  ['acceptEdits', false],
])('init and doctor say whether patterns are quiet when the mode is %s', async ([defaultMode, isQuiet]) => {
  const home = homeWithSettings(JSON.stringify({ permissions: { defaultMode } }));
  home.configure();
  for (const command of [['patterns', 'init'], ['doctor']]) {
    const { stdout } = await home.nudge(command);
    expect(stdout.includes(`starts in ${defaultMode ?? 'auto'} mode`), stdout).toBe(isQuiet);
  }
});

test('a file under a near name, or a link to nothing, is named and not replaced by the defaults', async () => {
  const home = homeWithSettings(PLAIN);
  home.configure();
  writeWithFolders(`${home.paths.patterns}.txt`, 'Bash(rm:*)');
  expect((await home.nudge(['doctor'])).stdout).toMatch(/FAIL +Patterns: .*patterns.txt.txt beside it is not read/);
  symlinkSync('gone', home.paths.patterns);
  for (const args of [['init'], ['test', 'rm']])
    expect((await home.nudge(['patterns', ...args])).stderr).toContain('a link to gone, which does not exist');
});
