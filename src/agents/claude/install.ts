import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { listStrings } from '../../install/nested-hooks/read.ts';
import { askRulesStep, nestedHooks, patternHookStep } from '../../install/nested-hooks/steps.ts';
import type { NestedHooks } from '../../install/nested-hooks/types.ts';
import type { AgentSetup, PatternSupport, SetupStep } from '../../install/types.ts';
import { readJson } from '../../system/files.ts';
import { asObject, asText } from '../../system/json.ts';
import { type Env, homeOf } from '../../system/paths.ts';
import { isInstalled } from '../../system/programs.ts';
import { naming, readUserFile } from '../../system/user-file.ts';
import { askSkill, askSkillStep } from '../ask-skill.ts';
import { findPlugin, suggestPlugin } from './plugin.ts';
import { pluginStep } from './plugin-step.ts';
import { profileOf, userSettingsFile } from './settings.ts';

/** These hooks can be held while the person answers from elsewhere. */
const HELD = { timeout: 3600 };
const ASYNC = { async: true } as const;

/** That `~/.claude` exists does not show that Claude Code has run, because we keep every agent's nudge files there. */
const hasRun = (env: Env) =>
  [userSettingsFile(env), resolve(profileOf(env), 'projects'), join(homeOf(env), '.claude.json')].some(existsSync);

export const CLAUDE_SKILL = askSkill(
  "Set the Bash tool's `timeout` above the wait: 330000 for five minutes. Its default is two minutes and its " +
    'limit is ten, so never wait longer than `--timeout 9m`.',
);

export const claudeHooks = {
  id: 'claude',
  title: 'Claude Code',
  file: userSettingsFile,
  // No Interrupt: one settings file serves several client versions, and the older ones complain of it at launch.
  entries: [
    { event: 'SessionStart' },
    { event: 'UserPromptSubmit' },
    { event: 'PostToolUse', options: ASYNC },
    { event: 'PostToolUseFailure', options: ASYNC },
    { event: 'Stop', options: HELD },
    { event: 'PermissionRequest', options: HELD },
    {
      event: 'Notification',
      matcher:
        'elicitation_dialog|elicitation_url_dialog|elicitation_response|permission_prompt|worker_permission_prompt',
      options: ASYNC,
    },
    { event: 'StopFailure', options: ASYNC },
    { event: 'SessionEnd' },
  ],
  findPlugin,
  otherWay: suggestPlugin,
  // The client takes the matcher for a regular expression. Unanchored, it would also start the hook for TodoWrite.
  patternEntry: {
    event: 'PreToolUse',
    matcher: '^(Bash|Edit|Write|Read|MultiEdit|NotebookEdit|mcp__.*)$',
    options: HELD,
  },
  allow: {
    path: ['permissions', 'allow'],
    rule: 'Bash(nudge note:*)',
    askRules: ['Bash(nudge ask:*)', 'Bash(nudge-ask:*)'],
  },
  disableKey: 'disableAllHooks',
} satisfies NestedHooks;

const hooks = nestedHooks(claudeHooks);
const skill = askSkillStep(
  (env) => resolve(profileOf(env)),
  () => CLAUDE_SKILL,
);

/** The plugin brings the skill itself, but cannot add allow rules. */
const skillUnlessInPlugin: SetupStep = {
  install: (context) => (findPlugin(context.env)?.isEverywhere ? {} : skill.install(context)),
  undo: skill.undo,
};

const patterns: PatternSupport = {
  step: patternHookStep(claudeHooks),
  imports: {
    name: 'permissions.ask',
    read(env) {
      const file = userSettingsFile(env);
      return naming(file, () => listStrings(readUserFile(file), ['permissions', 'ask']));
    },
  },
  caveat: 'Patterns are quiet in the auto, bypass and dontAsk permission modes.',
  // Only the person's own settings are read. A project's settings, or a flag, can still choose another mode.
  whyQuiet(env) {
    const file = userSettingsFile(env);
    const mode = asText(asObject(asObject(readJson(file)).permissions).defaultMode);
    if (mode && !['auto', 'bypassPermissions', 'dontAsk'].includes(mode)) return undefined;
    const start = mode ? `starts in ${mode} mode` : 'starts in auto mode unless a mode is set';
    return {
      cause: `Claude Code ${start}, and patterns ask nothing in that mode`,
      fix: `Set permissions.defaultMode to "default" in ${file}, or put the rules in permissions.ask there.`,
    };
  },
};

export const claudeInstall: AgentSetup = {
  id: claudeHooks.id,
  title: claudeHooks.title,
  isPresent: (env) => Boolean(env.CLAUDE_CONFIG_DIR) || hasRun(env) || isInstalled('claude', env),
  hooks,
  steps: [pluginStep(hooks, skill)],
  findPlugin,
  offers: { ask: [skillUnlessInPlugin, askRulesStep(claudeHooks)] },
  patterns,
};
