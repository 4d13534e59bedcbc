// What `nudge doctor` says about an agent whose hooks come from our plugin.
import { existsSync } from 'node:fs';
import type { Check } from '../system/check.ts';
import type { Env, Paths } from '../system/paths.ts';
import { describeFailure, run } from '../system/run.ts';
import { LOCATE_TIMEOUT_MS } from './launcher.ts';
import { LOCATE_FLAG } from './scripts.ts';
import { hasOurHooks } from './steps/settings.ts';
import { hasSkill } from './steps/skill.ts';
import type { AgentInstall, Plugin } from './types.ts';

export async function checkPlugin(agent: AgentInstall, plugin: Plugin, paths: Paths, env: Env): Promise<Check[]> {
  const name = `${agent.title} plugin`;
  const reinstall = `Run \`${plugin.uninstall}\`, and install it again: see docs/plugin.md.`;
  if (!existsSync(plugin.root)) return [{ name, status: 'fail', detail: `${plugin.root} is gone`, fix: reinstall }];
  const line = plugin.hook(LOCATE_FLAG);
  const result = await run('/bin/sh', ['-c', line.command], {
    env: { ...env, ...line.env },
    timeoutMs: LOCATE_TIMEOUT_MS,
  });
  if (!result.ok) {
    return [{ name, status: 'fail', detail: `its hook does not run: ${describeFailure(result)}`, fix: reinstall }];
  }
  const node = result.stdout.trim();
  if (!node) {
    const detail = 'there is no Node 20.19 or later on PATH or in the usual places';
    return [{ name, status: 'fail', detail, fix: 'Install Node.' }];
  }
  const beside = hasOurHooks(agent, { paths, env }) ? "; it stands down for setup's hooks" : '';
  const checks: Check[] = [{ name, status: 'ok', detail: `${plugin.root}, with ${node}${beside}` }];
  if (plugin.isEverywhere && agent.ask && hasSkill(agent.ask, env)) {
    const detail = 'setup wrote the nudge-ask skill too, so the agent sees it twice';
    checks.push({ name, status: 'warn', detail, fix: 'Run `nudge setup`, which deletes its own copy.' });
  }
  return checks;
}
