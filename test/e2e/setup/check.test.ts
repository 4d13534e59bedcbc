import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AGENT_SETUPS } from '../../../src/agents/kits.ts';
import { checkSetup } from '../../../src/install/check.ts';
import { homeWithLauncher } from './launcher-home.ts';
import { homeWithSettings } from './settings-home.ts';

/** The checks that are not ok, a line each. */
async function problems({ paths, env }) {
  const checks = (await checkSetup(AGENT_SETUPS, { paths, env })).filter(({ status }) => status !== 'ok');
  return checks.map(({ status, name, detail, fix }) => `${status} ${name}: ${detail}. ${fix}`);
}
const lines = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test('before setup the fix is setup, and after it nothing is wrong', async () => {
  const home = homeWithSettings();
  expect(await problems(home)).toEqual(lines(/^fail Claude Code settings.*nudge setup/, /^fail Launcher.*nudge setup/));
  await home.setup();
  expect(await problems(home)).toEqual([]);
});

test('each fault in the settings is named with its fix', async () => {
  const home = homeWithSettings();
  await home.setup();
  const { hooks } = home.settings();
  hooks.Stop[0].hooks[0].command = '~/apps/cc/hooks/nudge-clear-on-stop.sh';
  writeFileSync(home.file, JSON.stringify({ hooks, disableAllHooks: true }));
  expect(await problems(home)).toEqual(
    lines(
      /^fail .*no entry for Stop\. Run `nudge setup`/,
      /^fail .*Take "disableAllHooks" out/,
      /^warn .*Bash\(nudge note:\*\) is not allowed/,
      /^warn Original shell hooks: nudge-clear-on-stop\.sh/,
    ),
  );
  writeFileSync(home.file, '{"a": 1,}');
  expect(await problems(home)).toEqual(lines(/^fail .*line 1, column 8: a stray comma\. Mend/));
});

test('a launcher that lost its permission is reported, and setup mends it', async () => {
  const home = homeWithSettings();
  await home.setup();
  chmodSync(home.paths.launcher, 0o644);
  expect(await problems(home)).toEqual(lines(/^fail Launcher: .* does not run/));
  await home.setup();
  expect(await problems(home)).toEqual([]);
});

test('it says why hooks are silent when Node or the package is gone', async () => {
  const home = homeWithLauncher({ node: '/nonexistent/node' });
  home.hideSystemNodes();
  rmSync(home.dist, { recursive: true });
  expect((await problems(home)).slice(1)).toEqual(
    lines(/^fail Node: \/nonexistent\/node is gone, and there is no Node.*Install Node/, /^fail Package: .*is gone/),
  );
  home.addNode('.nvm/versions/node/v22.1.0/bin/node');
  expect((await problems(home))[1]).toMatch(/^warn Node: .*uses .*\.nvm.*nudge setup/);
});

test("an outdated entry is reported, and setup mends it and keeps what is the person's", async () => {
  const home = homeWithSettings();
  await home.setup();
  const settings = home.settings();
  const { Notification, Stop, PermissionRequest } = settings.hooks;
  const [current, ours] = [Notification[0].matcher, Notification[0].hooks[0]];
  const theirs = { type: 'command', command: 'say hello' };
  Notification[0] = { matcher: 'elicitation_dialog|elicitation_response', hooks: [ours, theirs] };
  Stop[0].hooks[0] = { ...Stop[0].hooks[0], async: true, timeout: 60 };
  delete PermissionRequest[0].hooks[0].timeout;
  writeFileSync(home.file, JSON.stringify(settings, null, 2));
  expect(await problems(home)).toEqual(lines(/^warn .*Stop, PermissionRequest, Notification is out of date/));

  expect((await home.setup()).stdout).toContain('Stop, PermissionRequest, Notification up to date');
  const { hooks } = home.settings();
  const kept = { matcher: Notification[0].matcher, hooks: [theirs] };
  expect(hooks.Notification).toEqual([kept, { matcher: current, hooks: [ours] }]);
  expect(hooks.Stop).toEqual([{ hooks: [{ type: 'command', command: ours.command, timeout: 60 }] }]);
  expect(hooks.PermissionRequest).toMatchObject([{ hooks: [{ timeout: 3600 }] }]);
  expect(await problems(home)).toEqual([]);
  await home.remove();
  expect(home.settings()).toEqual({ hooks: { Notification: [kept] } });
});
