import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { replaceUserFile } from '../../../src/system/user-file.ts';
import { writeWithFolders } from '../../rig/home.ts';
import { homeWithSettings, PLAIN } from './settings-home.ts';

test('with no Claude Code yet, setup writes every entry in its final form, and removal deletes the file', async () => {
  const home = homeWithSettings();
  expect((await home.setup()).exitCode).toBe(0);
  const command = 'test -x ~/.local/share/nudge/hook && exec ~/.local/share/nudge/hook claude; cat >/dev/null';
  const entry = (more = {}) => ({ hooks: [{ type: 'command', command, ...more }] });
  expect(home.settings()).toEqual({
    hooks: {
      SessionStart: [entry()],
      UserPromptSubmit: [entry()],
      PostToolUse: [entry({ async: true })],
      PostToolUseFailure: [entry({ async: true })],
      Stop: [entry({ timeout: 3600 })],
      PermissionRequest: [entry({ timeout: 3600 })],
      Notification: [
        {
          matcher:
            'elicitation_dialog|elicitation_url_dialog|elicitation_response|permission_prompt|worker_permission_prompt',
          ...entry({ async: true }),
        },
      ],
      StopFailure: [entry({ async: true })],
      SessionEnd: [entry()],
    },
    permissions: { allow: ['Bash(nudge note:*)'] },
  });
  await home.remove();
  expect(existsSync(home.file)).toBe(false);
});

test.for([
  ['a stray comma', '{\n  "permissions": { "deny": ["Read(.env)"] },\n}\n', 'line 2, column 44'],
  ['its end cut off', PLAIN.slice(0, 22), 'line 3, column 2'],
  ['an array for a root', '[]', 'line 1, column 1'],
  ['Latin-1 text', Buffer.from('{\n"a": "é"}', 'latin1'), 'line 2: not saved as UTF-8'],
])('a file with %s stops setup and removal, with nothing written anywhere', async ([, content, position]) => {
  const home = homeWithSettings(content);
  const before = home.listing();
  for (const result of [await home.setup(), await home.remove()]) {
    expect(result.exitCode).toBe(1);
    expect(result.stderr).toContain(`${home.file}: ${position}`);
  }
  expect(readFileSync(home.file)).toEqual(Buffer.from(content));
  expect(home.listing()).toEqual(before);
});

test('a symlink, BOM, CRLF and mode 600 survive, a second run changes no byte, and removal restores them all', async () => {
  const home = homeWithSettings();
  const original = `\uFEFF${PLAIN.replaceAll('\n', '\r\n')}`;
  const target = join(home.home, 'dotfiles/claude.json');
  writeWithFolders(target, original, 0o600);
  mkdirSync(dirname(home.file));
  symlinkSync('../dotfiles/claude.json', home.file);
  const form = () => [lstatSync(home.file).isSymbolicLink(), statSync(target).mode & 0o777];

  await home.setup();
  expect(home.settings().hooks.Stop).toHaveLength(1);
  expect(home.text()).toMatch(/^\uFEFF\{\r\n/);
  expect(home.text()).not.toMatch(/[^\r]\n/);
  expect(form()).toEqual([true, 0o600]);

  const written = () => [target, home.paths.launcher].map((file) => [statSync(file).ino, readFileSync(file, 'utf8')]);
  const first = written();
  expect((await home.setup()).stdout).toContain('Nothing to change.');
  expect(written()).toEqual(first);
  expect(home.backups().map((file) => readFileSync(file, 'utf8'))).toEqual([original]);

  await home.remove();
  expect(home.text()).toBe(original);
  expect(form()).toEqual([true, 0o600]);
});

test('UTF-16 stays UTF-16', async () => {
  const original = Buffer.from(`\uFEFF${PLAIN}`, 'utf16le');
  const home = homeWithSettings(original);
  await home.setup();
  expect(JSON.parse(readFileSync(home.file, 'utf16le').slice(1)).hooks.Stop).toHaveLength(1);
  await home.remove();
  expect(readFileSync(home.file)).toEqual(original);
});

test('a link whose target does not exist yet is written through', async () => {
  const home = homeWithSettings();
  mkdirSync(dirname(home.file));
  symlinkSync('../dotfiles/claude.json', home.file);
  await home.setup();
  expect(lstatSync(home.file).isSymbolicLink()).toBe(true);
  expect(home.settings().hooks.Stop).toHaveLength(1);
});

test.for([0o644, 0o664, 0o666, 0o400])('mode %i is kept, whatever the umask', (mode) => {
  const home = homeWithSettings(PLAIN);
  chmodSync(home.file, mode);
  replaceUserFile(home.file, '{}');
  expect([home.text(), statSync(home.file).mode & 0o777]).toEqual(['{}', mode]);
});

test('the five newest backups are kept, owner-only, and the person’s own are not counted', () => {
  const home = homeWithSettings('0');
  writeFileSync(`${home.file}.bak`, 'mine');
  for (let version = 1; version <= 12; version++) replaceUserFile(home.file, String(version));
  const kept = home.backups().map((file) => Number(readFileSync(file, 'utf8')));
  expect(kept.sort((a, b) => a - b)).toEqual([7, 8, 9, 10, 11]);
  expect(home.backups().map((file) => statSync(file).mode & 0o777)).toEqual(Array(5).fill(0o600));
  expect(existsSync(`${home.file}.bak`)).toBe(true);
});

test('another tool’s hook with "nudge" in its path survives, even in our own group', async () => {
  const foreign = { type: 'command', command: '/opt/nudge/hook claude' };
  const home = homeWithSettings(JSON.stringify({ hooks: { SessionStart: [{ hooks: [foreign] }] } }));
  await home.setup();
  const settings = home.settings();
  expect(settings.hooks.SessionStart).toHaveLength(2);
  const lookalike = { type: 'command', command: `'${home.paths.launcher}' claude && say done` };
  settings.hooks.Stop[0].hooks.push(foreign, lookalike);
  writeFileSync(home.file, JSON.stringify(settings));

  await home.setup();
  expect(home.settings()).toEqual(settings);
  await home.remove();
  expect(home.settings()).toEqual({
    hooks: { SessionStart: [{ hooks: [foreign] }], Stop: [{ hooks: [foreign, lookalike] }] },
  });
});

test('an allow rule that the person already had stays after removal', async () => {
  const original = '{ "permissions": { "allow": ["Bash(nudge note:*)"] } }';
  const home = homeWithSettings(original);
  await home.setup();
  await home.remove();
  expect(home.text()).toBe(original);
});

test('several runs at once add each entry once, and can still be undone', async () => {
  const home = homeWithSettings(PLAIN);
  const results = await Promise.all([home.setup(), home.setup(), home.setup()]);
  expect(results.map(({ stderr }) => stderr)).toEqual(['', '', '']);
  expect(home.settings().hooks.Stop).toHaveLength(1);
  await home.remove();
  expect(home.text()).toBe(PLAIN);
});
