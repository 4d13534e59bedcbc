import { existsSync } from 'node:fs';
import type { AgentInstall } from '../../install/types.ts';
import { isInstalled } from '../../system/programs.ts';
import { askSkill } from '../ask-skill.ts';
import { APOSTROPHE, inCodexHome, needsQuotes, nudgeCommand, ruleFile, ruleLines } from './install-rule.ts';
import { assertCodexLoads } from './install-strict.ts';
import { codexTrust } from './trust.ts';

/** These hooks can be held while the person answers from elsewhere. */
const HELD = { timeout: 3600 };
/** The most that Codex gives a hook at the end of a turn or session. Its default there is one second. */
const BRIEF = { timeout: 3 };

const KEEP_POLLING =
  'Spell the command as above, with its whole path and no quotes or `~` added to that: only that form is let out of the sandbox. Your shell tool returns ' +
  'after some seconds, while the command still waits. Keep polling that same session (`write_stdin` with no characters) ' +
  'until it gives an exit code. Do not end your turn or ask again before then.';

export const codexInstall: AgentInstall = {
  id: 'codex',
  title: 'Codex',
  isPresent: (env) => existsSync(inCodexHome(env)) || isInstalled('codex', env),
  settingsFile: (env) => inCodexHome(env, 'hooks.json'),
  assertLoads: assertCodexLoads,
  // Codex trusts an entry by its hash. Changing any value here asks everyone to trust it again.
  hooks: [
    { event: 'SessionStart' },
    { event: 'UserPromptSubmit' },
    { event: 'PreToolUse', matcher: 'request_user_input|request_user_input_async' },
    {
      event: 'PermissionRequest',
      options: { ...HELD, statusMessage: 'voice-nudge: asking you in the panel while you are away' },
    },
    { event: 'PostToolUse', options: { async: true } },
    { event: 'Stop', options: HELD },
    { event: 'Interrupt', options: BRIEF },
    { event: 'SessionEnd', options: BRIEF },
  ],
  trust: codexTrust,
  sandbox: {
    file: ruleFile,
    rules: ruleLines,
    obstacle: (paths) =>
      needsQuotes(paths) ? `Codex's rules cannot match a path that needs quotes, as ${paths.bin} does` : undefined,
  },
  ask: {
    skillsFolder: (env) => inCodexHome(env, 'skills'),
    skill: (paths) => askSkill(KEEP_POLLING, { nudge: nudgeCommand(paths), apostrophe: APOSTROPHE }),
  },
};
