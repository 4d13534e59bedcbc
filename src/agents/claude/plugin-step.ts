// Setup and doctor beside our plugin. The plugin itself is the client's to install and remove.
import { existsSync } from 'node:fs';
import { hasOurHooks } from '../../install/agents.ts';
import { LOCATE_TIMEOUT_MS } from '../../install/launcher.ts';
import { LOCATE_FLAG } from '../../install/scripts.ts';
import type { HooksStep, SetupStep } from '../../install/types.ts';
import { type Check, fail, ok, warn } from '../../system/check.ts';
import type { Env } from '../../system/paths.ts';
import { describeFailure, run } from '../../system/run.ts';
import { ASK_SKILL_NAME, type askSkillStep } from '../ask-skill.ts';
import { type ClaudePlugin, findPlugin } from './plugin.ts';

const NAME = 'Claude Code plugin';

export const pluginStep = (hooks: HooksStep, skill: ReturnType<typeof askSkillStep>): SetupStep => ({
  install(context) {
    const plugin = findPlugin(context.env);
    if (!plugin) return {};
    const note =
      'Claude Code already has hooks from our plugin. They will stand down for these, so nothing fires twice.';
    const { changes = [] } = plugin.isEverywhere ? skill.undo(context) : {};
    const details = [`the plugin has the ${ASK_SKILL_NAME} skill too`];
    return {
      changes: changes.map((change) => ({ ...change, details })),
      notes: hasOurHooks(hooks, context) ? [] : [note],
    };
  },

  undo({ env }) {
    const plugin = findPlugin(env);
    return plugin ? { notes: [`Claude Code's plugin goes on nudging. \`${plugin.uninstall}\` ends that.`] } : {};
  },

  async check(scope) {
    const plugin = findPlugin(scope.env);
    if (!plugin) return [];
    const check = await tryHook(plugin, scope.env, hasOurHooks(hooks, scope));
    if (check.status !== 'ok' || !plugin.isEverywhere || !skill.isInstalled(scope.env)) return [check];
    const detail = `setup wrote the ${ASK_SKILL_NAME} skill too, so the agent sees it twice`;
    return [check, warn(NAME, detail, 'Run `nudge setup`, which deletes its own copy.')];
  },
});

async function tryHook({ root, hook, uninstall }: ClaudePlugin, env: Env, isSetUp: boolean): Promise<Check> {
  const reinstall = `Run \`${uninstall}\`, and install it again: see docs/install.md.`;
  if (!existsSync(root)) return fail(NAME, `${root} is gone`, reinstall);
  const line = hook(LOCATE_FLAG);
  const result = await run('/bin/sh', ['-c', line.command], {
    env: { ...env, ...line.env },
    timeoutMs: LOCATE_TIMEOUT_MS,
  });
  if (!result.ok) return fail(NAME, `its hook does not run: ${describeFailure(result)}`, reinstall);
  const node = result.stdout.trim();
  if (!node) return fail(NAME, 'there is no Node 20.19 or later on PATH or in the usual places', 'Install Node.');
  return ok(NAME, `${root}, with ${node}${isSetUp ? "; it stands down for setup's hooks" : ''}`);
}
