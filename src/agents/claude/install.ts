import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { AgentInstall } from '../../install/types.ts';
import { type Env, homeOf } from '../../system/paths.ts';
import { isInstalled } from '../../system/programs.ts';
import { askSkill } from '../ask-skill.ts';
import { findPlugin } from './plugin.ts';
import { profileOf, userSettingsFile } from './settings.ts';

/** These hooks can be held while the person answers from elsewhere. */
const HELD = { timeout: 3600 };
const ASYNC = { async: true } as const;

const inProfile = (env: Env, name: string) => resolve(profileOf(env), name);

/** The folder alone is no sign, since the nudge files of every agent are kept in it. */
const hasRun = (env: Env) =>
  [userSettingsFile(env), inProfile(env, 'projects'), join(homeOf(env), '.claude.json')].some(existsSync);

export const CLAUDE_SKILL = askSkill(
  "Set the Bash tool's `timeout` above the wait: 330000 for five minutes. Its default is two minutes and its " +
    'limit is ten, so never wait longer than `--timeout 9m`.',
);

export const claudeInstall: AgentInstall = {
  id: 'claude',
  title: 'Claude Code',
  isPresent: (env) => Boolean(env.CLAUDE_CONFIG_DIR) || hasRun(env) || isInstalled('claude', env),
  settingsFile: userSettingsFile,
  // No Interrupt: one settings file serves several client versions, and the older ones complain of it at launch.
  hooks: [
    { event: 'SessionStart' },
    { event: 'UserPromptSubmit' },
    { event: 'PostToolUse', options: ASYNC },
    { event: 'PostToolUseFailure', options: ASYNC },
    { event: 'Stop', options: HELD },
    { event: 'PermissionRequest', options: HELD },
    {
      event: 'Notification',
      matcher: 'elicitation_dialog|elicitation_response|worker_permission_prompt',
      options: ASYNC,
    },
    { event: 'StopFailure', options: ASYNC },
    { event: 'SessionEnd' },
  ],
  findPlugin,
  allow: { path: ['permissions', 'allow'], rule: 'Bash(nudge note:*)' },
  ask: {
    skillsFolder: (env) => inProfile(env, 'skills'),
    skill: () => CLAUDE_SKILL,
    rules: ['Bash(nudge ask:*)', 'Bash(nudge-ask:*)'],
  },
  patterns: {
    // The client takes this for a regular expression. Unanchored, it would also start the hook for TodoWrite.
    hook: { event: 'PreToolUse', matcher: '^(Bash|Edit|Write|Read|MultiEdit|NotebookEdit|mcp__.*)$', options: HELD },
    importFrom: ['permissions', 'ask'],
    caveat: 'Patterns are quiet in the auto, bypass and dontAsk permission modes.',
    modes: {
      path: ['permissions', 'defaultMode'],
      unset: 'auto',
      quiet: ['auto', 'bypassPermissions', 'dontAsk'],
      asking: 'default',
    },
  },
  disableKey: 'disableAllHooks',
};
