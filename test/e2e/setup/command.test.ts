import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isTemporary } from '../../../src/install/steps/launcher.ts';
import { findPaths } from '../../../src/system/paths.ts';
import { isRunning } from '../../../src/system/process.ts';
import { dist, writeWithFolders } from '../../rig/home.ts';
import { has } from '../../rig/needs.ts';
import { createTmux } from '../../rig/tmux.ts';
import { homeWithSettings, PLAIN } from './settings-home.ts';

const daemonOf = (paths) => JSON.parse(readFileSync(paths.daemonFile, 'utf8'));

test.for([
  [['--dry-run', '--yes'], 0, ''],
  [[], 1, 'nudge setup --yes'],
])('with %j and no terminal, setup says what it would do and writes nothing', async ([flags, exitCode, advice]) => {
  const home = homeWithSettings(PLAIN);
  const before = home.listing();
  const result = await home.nudge(['setup', ...flags], { input: 'y\n' });
  expect(result.exitCode).toBe(exitCode);
  for (const part of [home.file, 'nudge/hook claude', home.link, 'PermissionRequest', 'Bash(nudge note:*)']) {
    expect(result.stdout).toContain(part);
  }
  expect(result.stderr).toContain(advice);
  expect([home.text(), home.listing()]).toEqual([PLAIN, before]);
});

describe.skipIf(!has('tmux'))('on a terminal', () => {
  async function prompted(home) {
    const tmux = createTmux(home);
    onTestFinished(tmux.dispose);
    // The shell outlives the command, so that its last lines stay on the screen.
    const command = ['/bin/sh', '-c', '"$@"; echo "exit $?"; read _', 'sh', process.execPath, join(dist(), 'cli.js')];
    const pane = tmux.open([...command, 'setup'], { cwd: home.project });
    await expect.poll(pane.screen).toContain('Go ahead? [y/N]');
    return pane;
  }

  test('an edit made while the question waits is kept, and each extra has its own question', async () => {
    const home = homeWithSettings(PLAIN);
    const pane = await prompted(home);
    writeFileSync(home.file, PLAIN.replace('opus', 'sonnet'));
    pane.press('y', 'Enter');
    await expect.poll(pane.screen).toContain('finishes its work? [y/N]');
    pane.press('Enter');
    await expect.poll(pane.screen).toContain('for the banner? [y/N]');
    pane.press('y', 'Enter');
    for (const question of ['middle of its work? [y/N]', 'written for Nudge? [y/N]']) {
      await expect.poll(pane.screen).toContain(question);
      pane.press('Enter');
    }
    await expect.poll(pane.screen).toContain('run them unasked? [y/N]');
    pane.press('y', 'Enter');
    await expect.poll(pane.screen).toContain('exit 0');
    const files = [home.paths.configFile, join(home.home, '.tmux.conf'), home.paths.patterns];
    expect(files.map(existsSync)).toEqual([false, true, true]);
    expect(home.settings()).toMatchObject({ model: 'sonnet', hooks: { Stop: [{}], PreToolUse: [{}] } });
  });

  test.for(['Enter', 'C-c', 'C-d'])('%s declines', async (key) => {
    const home = homeWithSettings(PLAIN);
    const pane = await prompted(home);
    pane.press(key);
    await expect.poll(pane.screen).toContain('Nothing was changed.');
    expect([home.text(), existsSync(home.paths.install)]).toEqual([PLAIN, false]);
  });
});

test('setup starts the daemon, and removal ends it and takes the launcher and the link', async () => {
  const home = homeWithSettings(PLAIN);
  await home.setup();
  const daemon = daemonOf(home.paths);
  await home.nudge(['setup', '--remove', '--dry-run']);
  expect([isRunning(daemon), existsSync(home.link)]).toEqual([true, true]);
  expect((await home.remove()).exitCode).toBe(0);
  expect(isRunning(daemon)).toBe(false);
  expect(home.listing().filter((path) => /^\.local\/(bin|share)\/nudge/.test(path))).toEqual([]);
  await home.setup();
  expect(isRunning(daemonOf(home.paths))).toBe(true);
});

test('removal where nothing was set up writes nothing', async () => {
  const home = homeWithSettings();
  const before = home.listing();
  expect((await home.remove()).exitCode).toBe(0);
  expect(home.listing()).toEqual(before);
});

test('the launcher and the daemon stay until the last profile is removed', async () => {
  const home = homeWithSettings(PLAIN);
  const work = { CLAUDE_CONFIG_DIR: join(home.home, 'work-profile') };
  await home.setup(work);
  expect(home.text()).toBe(PLAIN);
  await home.setup();
  const daemon = daemonOf(home.paths);

  expect((await home.remove()).stdout).toContain(`${work.CLAUDE_CONFIG_DIR}/settings.json still uses them`);
  expect([home.text(), existsSync(home.paths.launcher), isRunning(daemon)]).toEqual([PLAIN, true, true]);
  await home.remove(work);
  expect([existsSync(home.paths.launcher), isRunning(daemon)]).toEqual([false, false]);
});

test('settings that came with our entries already in them count as a profile', async () => {
  const home = homeWithSettings(PLAIN);
  const copied = { CLAUDE_CONFIG_DIR: join(home.home, 'copied') };
  await home.setup();
  writeWithFolders(join(copied.CLAUDE_CONFIG_DIR, 'settings.json'), home.text());
  await home.setup(copied);
  await home.remove();
  expect(existsSync(home.paths.launcher)).toBe(true);
});

test('the XDG folders that setup finds are remembered, and the daemon moves with them', async () => {
  const home = homeWithSettings();
  await home.setup();
  const first = daemonOf(home.paths);
  const result = await home.setup({ XDG_CONFIG_HOME: join(home.root, 'c'), XDG_STATE_HOME: join(home.root, 's') });
  const moved = findPaths(home.env);
  const second = daemonOf(moved);
  await home.remove();
  expect([moved.config, moved.state]).toEqual([join(home.root, 'c/nudge'), join(home.root, 's/nudge')]);
  expect(result.stdout).toContain(`${home.paths.config} will no longer be read`);
  expect([isRunning(first), isRunning(second)]).toEqual([false, false]);
});

test('a change of XDG_CONFIG_HOME switches off no settings or patterns, and a file left behind is named', async () => {
  const home = homeWithSettings();
  const env = { XDG_CONFIG_HOME: join(home.root, 'c') };
  writeWithFolders(home.paths.patterns, 'Bash(rm:*)');
  await home.setup(env);
  expect(findPaths(home.env).config).toBe(home.paths.config);
  expect(home.settings().hooks.PreToolUse).toHaveLength(1);

  writeWithFolders(join(home.root, 'c/nudge/config.json'), '{ "enabled": false }');
  const unread = `${home.paths.patterns} is not read`;
  expect((await home.setup(env)).stdout).toContain(unread);
  expect((await home.nudge(['doctor'])).stdout).toContain(unread);
  await home.setup();
  expect(findPaths(home.env).config).toBe(join(home.root, 'c/nudge'));
});

describe('the nudge command', () => {
  test('is linked where it is missing, with a word when that folder is not on PATH', async () => {
    const home = homeWithSettings();
    const env = { PATH: join(home.root, 'stubs') };
    const { stdout } = await home.setup(env);
    expect(stdout).toContain(`${dirname(home.link)} is not on your PATH`);
    expect(stdout).toContain('export PATH="$HOME/.local/bin:$PATH"');
    expect(stdout).toContain('`~/.local/bin/nudge doctor` tests it aloud');
    expect((await home.exec(home.link, ['--version'], { env })).stdout).toMatch(/^\d+\.\d+\.\d+/);
    const reachable = await home.setup({ PATH: dirname(home.link) });
    expect(reachable.stdout).not.toContain('PATH');
    expect(reachable.stdout).toContain('`nudge doctor` tests it aloud');
  });

  test('is not linked when the package is already on PATH, unless only npx put it there', async () => {
    const home = homeWithSettings();
    const dryRun = async (folder) => {
      writeWithFolders(join(folder, '.keep'), '');
      symlinkSync(join(dist(), 'cli.js'), join(folder, 'nudge'));
      return (await home.nudge(['setup', '--dry-run'], { env: { PATH: folder } })).stdout;
    };
    expect(await dryRun(join(home.root, 'global/bin'))).not.toContain(home.link);
    expect(await dryRun(join(home.root, '_npx/1/node_modules/.bin'))).toContain(`Link ${home.link}`);
  });

  test('never replaces, shadows or removes someone else’s', async () => {
    const home = homeWithSettings();
    const other = home.stub('nudge', 'echo other');
    const { stdout } = await home.setup();
    expect(stdout).toContain(`${other} is not this copy`);
    expect(stdout).toContain(`\`'${home.paths.bin}/nudge' doctor\` tests it aloud`);
    expect(existsSync(home.link)).toBe(false);

    rmSync(other);
    writeWithFolders(home.link, 'mine');
    expect((await home.setup({ PATH: dirname(other) })).stdout).toContain(`${home.link} is not this copy`);
    await home.remove();
    expect(readFileSync(home.link, 'utf8')).toBe('mine');
  });
});

test('the original shell hooks and disableAllHooks are warned of, and left', async () => {
  const commands = ['bash ~/apps/cc/hooks/auto-nudge.sh', 'nohup ~/apps/cc/james-nudge.sh &', '~/my-nudge-reminder.sh'];
  const group = { hooks: commands.map((command) => ({ type: 'command', command })) };
  const home = homeWithSettings(JSON.stringify({ disableAllHooks: true, hooks: { PostToolUse: [group] } }));
  const { stdout } = await home.setup();
  expect(stdout).toContain('original shell hooks (auto-nudge.sh, james-nudge.sh)');
  expect(stdout).toContain('sets "disableAllHooks"');
  expect(home.settings().hooks.PostToolUse[0]).toEqual(group);
});

test('a copy in a temporary folder is warned of', async () => {
  expect((await homeWithSettings().nudge(['setup', '--dry-run'])).stdout).toContain('in a temporary folder');
});

test.for([
  ['/home/jo/.npm/_npx/1a2b/node_modules/voice-nudge/dist', true],
  ['/private/var/folders/x/T/voice-nudge/dist', true],
  ['/scratch/voice-nudge/dist', true],
  ['/home/jo/tmp/voice-nudge/dist', false],
  ['/opt/homebrew/lib/node_modules/voice-nudge/dist', false],
])('%s is temporary: %s', ([dist, expected]) => {
  expect(isTemporary({ dist, env: { TMPDIR: '/scratch/' } })).toBe(expected);
});
