// What the build adds to `dist` to make it a plugin. The package's root is its marketplace.
import { description, license, name, type, version } from '../../../package.json';
import { ASK_SKILL_MARK, ASK_SKILL_NAME } from '../ask-skill.ts';
import { CLAUDE_SKILL, claudeHooks } from './install.ts';
import { HOOK_SCRIPT, pluginHookCommand } from './plugin.ts';
import { pluginCommandScript, pluginHookScript } from './plugin-scripts.ts';

const json = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** Each file's text, by its path in the plugin. */
export function pluginFiles(): Record<string, string> {
  const { id, entries, patternEntry } = claudeHooks;
  // A plugin's hooks are fixed, so the pattern hook is always registered, and its script looks for patterns.txt.
  const hooks = [...entries, patternEntry].map(({ event, matcher, options }) => [
    event,
    [{ matcher, hooks: [{ type: 'command', command: pluginHookCommand(event), ...options }] }],
  ]);
  return {
    '.claude-plugin/plugin.json': json({ name, version, description, author: { name }, license }),
    // The client may copy this folder alone, and Node must still take its files for ES modules.
    'package.json': json({ type }),
    'hooks/hooks.json': json({ hooks: Object.fromEntries(hooks) }),
    [HOOK_SCRIPT]: pluginHookScript(id, patternEntry.event),
    [`skills/${ASK_SKILL_NAME}/SKILL.md`]: CLAUDE_SKILL.replace(`\n${ASK_SKILL_MARK}\n`, ''),
    'bin/nudge': pluginCommandScript(),
    'bin/nudge-ask': `#!/bin/sh\nexec "\${0%/*}/nudge" nudge-ask "$@"\n`,
  };
}
