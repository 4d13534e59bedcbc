import { ASK_SKILL_NAME } from '../../agents/ask-skill.ts';
import type { AgentInstall, Step } from '../types.ts';
import { hasOurHooks } from './settings.ts';
import { skillStep } from './skill.ts';

/** Setup beside our plugin. The plugin itself is the client's to install and remove. */
export function pluginStep(agent: AgentInstall): Step {
  const { title, ask, findPlugin } = agent;
  return {
    shared: false,

    install(context) {
      const plugin = findPlugin?.(context.env);
      if (!plugin) return {};
      const notes = hasOurHooks(agent, context)
        ? []
        : [`${title} already has hooks from our plugin. They will stand down for these, so nothing fires twice.`];
      const { changes = [] } = ask && plugin.isEverywhere ? skillStep(ask).undo(context) : {};
      const details = [`the plugin has the ${ASK_SKILL_NAME} skill too`];
      return { changes: changes.map((change) => ({ ...change, details })), notes };
    },

    undo({ env }) {
      const plugin = findPlugin?.(env);
      return plugin ? { notes: [`${title}'s plugin goes on nudging. \`${plugin.uninstall}\` ends that.`] } : {};
    },
  };
}
