import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { homeWithLauncher } from './launcher-home.ts';
import { homeWithSettings, problemsOf } from './settings-home.ts';

const lines = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test('before setup the fix is setup, and after it nothing is wrong', async () => {
  const home = homeWithSettings();
  expect(await problemsOf(home)).toEqual(
    lines(/^fail Claude Code settings.*nudge setup/, /^fail Launcher.*nudge setup/),
  );
  await home.setup();
  expect(await problemsOf(home)).toEqual([]);
});

test('each fault in the settings is named with its fix', async () => {
  const home = homeWithSettings();
  await home.setup();
  const { hooks } = home.settings();
  hooks.Stop[0].hooks[0].command = '~/apps/cc/hooks/nudge-clear-on-stop.sh';
  writeFileSync(home.file, JSON.stringify({ hooks, disableAllHooks: true }));
  expect(await problemsOf(home)).toEqual(
    lines(
      /^fail .*no entry for Stop\. Run `nudge setup`/,
      /^fail .*Take "disableAllHooks" out/,
      /^warn .*Bash\(nudge note:\*\) is not allowed/,
      /^warn Original shell hooks: nudge-clear-on-stop\.sh/,
    ),
  );
  writeFileSync(home.file, '{"a": 1,}');
  expect(await problemsOf(home)).toEqual(lines(/^fail .*line 1, column 8: a stray comma\. Mend/));
});

test('a launcher that lost its permission is reported, and setup mends it', async () => {
  const home = homeWithSettings();
  await home.setup();
  chmodSync(home.paths.launcher, 0o644);
  expect(await problemsOf(home)).toEqual(lines(/^fail Launcher: .* does not run/));
  await home.setup();
  expect(await problemsOf(home)).toEqual([]);
});

test('it says why hooks are silent when Node or the package is gone', async () => {
  const home = homeWithLauncher({ node: '/nonexistent/node' });
  home.hideSystemNodes();
  rmSync(home.dist, { recursive: true });
  expect((await problemsOf(home)).slice(1)).toEqual(
    lines(/^fail Node: \/nonexistent\/node is gone, and there is no Node.*Install Node/, /^fail Package: .*is gone/),
  );
  home.addNode('.nvm/versions/node/v22.1.0/bin/node');
  expect((await problemsOf(home))[1]).toMatch(/^warn Node: .*uses .*\.nvm.*nudge setup/);
});

test("an outdated entry is reported, and setup mends it and keeps what is the person's", async () => {
  const home = homeWithSettings();
  await home.setup();
  const settings = home.settings();
  const { Notification, Stop, PermissionRequest } = settings.hooks;
  const [ours] = Notification[0].hooks;
  const theirs = { type: 'command', command: 'say hello' };
  Notification[0] = { matcher: 'elicitation_dialog|elicitation_response', hooks: [ours, theirs] };
  Stop[0].hooks[0] = { ...Stop[0].hooks[0], async: true, timeout: 60 };
  delete PermissionRequest[0].hooks[0].timeout;
  writeFileSync(home.file, JSON.stringify(settings, null, 2));
  expect(await problemsOf(home)).toEqual(lines(/^warn .*Stop, PermissionRequest, Notification is out of date/));

  expect((await home.setup()).stdout).toContain('Stop, PermissionRequest, Notification up to date');
  const { hooks } = home.settings();
  const kept = { matcher: Notification[0].matcher, hooks: [theirs] };
  const matcher = `${kept.matcher}|elicitation_url_dialog|permission_prompt|worker_permission_prompt`;
  expect(hooks.Notification).toEqual([kept, { matcher, hooks: [ours] }]);
  expect(hooks.Stop).toEqual([{ hooks: [{ type: 'command', command: ours.command, timeout: 60 }] }]);
  expect(hooks.PermissionRequest).toMatchObject([{ hooks: [{ timeout: 3600 }] }]);
  expect(await problemsOf(home)).toEqual([]);
  await home.remove();
  expect(home.settings()).toEqual({ hooks: { Notification: [kept] } });
});
