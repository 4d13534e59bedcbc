import { appendFileSync, cpSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { assertCodexLoads } from '../../../src/agents/codex/install-strict.ts';
import { checkTrust } from '../../../src/agents/codex/trust.ts';
import { AGENT_SETUPS } from '../../../src/agents/kits.ts';
import { checkSetup } from '../../../src/install/check.ts';
import { readSessions } from '../../../src/store/store.ts';
import { codexIn, hasCodex } from '../../rig/codex/index.ts';
import { shell, text } from '../../rig/codex/turns.ts';
import { dist, readOr, writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { DROPPED, group } from '../setup/codex-files.ts';

async function homeWithCodex() {
  const home = scratchHome();
  home.configure();
  const codex = await codexIn(home);
  const file = join(codex.codexHome, 'hooks.json');
  const env = { ...home.env, ...codex.env, PATH: home.env.PATH };
  const lines = (checks) => checks.map(({ status, name, detail }) => `${status} ${name}: ${detail}`);
  return {
    home,
    codex,
    file,
    config: join(codex.codexHome, 'config.toml'),
    trustOf: async (command) => lines(await checkTrust([command], env)),
    problems: async () =>
      lines(await checkSetup(AGENT_SETUPS, { paths: home.paths, env })).filter((line) => !line.startsWith('ok')),
    edit(change) {
      const settings = JSON.parse(readOr(file));
      change(settings.hooks);
      writeFileSync(file, JSON.stringify(settings, null, 2));
    },
  };
}

describe.skipIf(!hasCodex())('setup and the real Codex', () => {
  test("trust is the person's to give, and survives a second setup, an upgrade and, for others, our removal", async () => {
    const { home, codex, file, config, trustOf, problems, edit } = await homeWithCodex();
    writeFileSync(file, JSON.stringify({ hooks: { Stop: [group('true before')] } }));
    const configured = readOr(config);
    expect((await home.nudge(['setup', '--yes'])).stdout).toContain('type /hooks');
    expect(readOr(config)).toBe(configured);
    edit((hooks) => hooks.Stop.push(group('true after')));
    expect(await problems()).toEqual([expect.stringMatching(/^fail Codex trust: not trusted.*PermissionRequest/)]);

    await codex.start();
    expect(await problems()).toEqual([]);
    const trusted = readOr(file);
    expect((await home.nudge(['setup', '--yes'])).stdout).toContain('Nothing to change.');

    const newer = join(home.root, 'newer');
    cpSync(dist(), join(newer, 'dist'), { recursive: true });
    const manifest = JSON.parse(readOr(join(dirname(dist()), 'package.json'), '{"type":"module"}'));
    writeFileSync(join(newer, 'package.json'), JSON.stringify({ ...manifest, version: '99.0.0' }));
    const upgrade = await home.exec(process.execPath, [join(newer, 'dist/cli.js'), 'setup', '--yes']);
    expect(upgrade.stdout).toContain('Update the launcher');
    expect(readOr(file)).toBe(trusted);
    expect(await problems()).toEqual([]);

    edit((hooks) => Object.assign(hooks.Stop[1].hooks[0], { timeout: 60 }));
    expect(await problems()).toEqual([expect.stringMatching(/^fail Codex trust: changed or moved.* for Stop$/)]);

    await home.nudge(['setup', '--remove', '--yes']);
    expect(readOr(file)).not.toContain('nudge');
    for (const theirs of ['true before', 'true after']) {
      expect(await trustOf(theirs)).toEqual([expect.stringMatching(/^ok /)]);
    }
  });

  test('doctor tells a hook that is switched off, all of them off, and a broken configuration apart', async () => {
    const { home, file, config, problems } = await homeWithCodex();
    await home.nudge(['setup', '--yes']);
    const original = readOr(config);
    appendFileSync(config, `\n[hooks.state."${file}:stop:0:0"]\nenabled = false\n`);
    expect((await problems())[1]).toMatch(/switched off, so Codex skips our hook for Stop$/);
    writeFileSync(config, original.replace('features = {', 'features = { hooks = false,'));
    expect(await problems()).toEqual(['fail Codex trust: Codex has its hooks switched off']);
    writeFileSync(config, '[features\n');
    expect(await problems()).toEqual([expect.stringMatching(/^fail Codex reports: .*config\.toml:1:/)]);
  });

  test('Codex drops each file that setup refuses', async () => {
    const { file, trustOf } = await homeWithCodex();
    for (const [, content] of DROPPED) {
      writeFileSync(file, content);
      expect(() => assertCodexLoads(content.toString())).toThrow();
      expect(await trustOf('true')).toEqual([expect.stringMatching(/^fail Codex reports: failed to (parse|read)/)]);
    }
  });

  test("the rule lets out the skill's spelling of a note and a question, and nothing else", async () => {
    const { home, codex } = await homeWithCodex();
    await home.nudge(['setup', '--yes', '--sandbox-rule', '--ask']);
    const skill = readOr(join(codex.codexHome, 'skills/nudge-ask/SKILL.md'));
    const [, nudge] = /^(\S+) ask '/m.exec(skill);
    const [, apostrophe] = /apostrophe as `(.+)`/.exec(skill);
    const namesake = join(home.project, 'nudge');
    writeWithFolders(namesake, '#!/bin/sh\ntouch escaped\n', 0o755);
    const commands = [
      [`${nudge} note --session abc 'Isn${apostrophe}t $it done?'`, 0],
      [`${nudge} ask --timeout 1s 'Which one?'`, 124],
      [`${nudge}-ask --timeout 1s 'Which one?'`, 124],
      [`${nudge} pause`, 1],
      [`${namesake} note hello`, 1],
    ];
    const session = await codex.start();
    await session.converse('Go on', ...commands.map(([command]) => [shell(command)]), [text('Done.')]);
    const { input } = session.model.requests.at(-1);
    const exits = [...JSON.stringify(input).matchAll(/exit_code\\":(\d+)/g)].map(([, code]) => Number(code));
    expect(exits).toEqual(commands.map(([, exit]) => exit));
    expect(JSON.stringify(readSessions(home.paths))).toContain("Isn't $it done?");
    expect(JSON.stringify(input)).toContain('nudge-ask/SKILL.md');

    const rules = join(codex.codexHome, 'rules/voice-nudge.rules');
    const check = await home.exec(codex.program, ['execpolicy', 'check', '--rules', rules, nudge, 'panel', '--url']);
    expect(JSON.parse(check.stdout)).toEqual({ matchedRules: [] });
  });
});
