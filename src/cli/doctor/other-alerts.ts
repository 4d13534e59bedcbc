import { AGENT_SETUPS } from '../../agents/kits.ts';
import type { HooksStep } from '../../install/types.ts';
import type { Check } from '../../system/check.ts';
import type { Env } from '../../system/paths.ts';

const OTHER_TOOLS = [
  {
    name: 'squawk',
    command: /(?<![\w.-])squawk["']?\s+hook\b/,
    fix: 'Run `squawk uninstall`. Its SQUAWK_* settings go on working here: see docs/switching.md.',
  },
  {
    name: 'Nudge',
    command: /(?<![\w.-])nudge-(agent-)?hook(?![\w./-])/,
    fix: "Run that menu bar app's own `nudge-setup --remove`, not ours, or delete those entries: see docs/switching.md.",
  },
];

/** Tools that alert on the same events as we do. */
export function checkOtherAlerts(env: Env): Check[] {
  return AGENT_SETUPS.flatMap(({ hooks }) => {
    const file = hooks.file(env);
    const handlers = readHandlers(hooks, file);
    return OTHER_TOOLS.flatMap(({ name, command, fix }): Check[] => {
      const events = new Set(handlers.filter((handler) => command.test(handler.command)).map(({ event }) => event));
      if (events.size === 0) return [];
      const detail =
        `${file} also runs ${name} on ${[...events].join(', ')}. ` +
        'Neither tool knows of the other, so you are alerted twice';
      const both = 'To keep both, set alerts.immediate to false, which leaves only our reminders.';
      return [{ name: `${name}'s hooks`, status: 'warn', detail, fix: `${fix} ${both}` }];
    });
  });
}

function readHandlers(hooks: HooksStep, file: string) {
  try {
    return hooks.listCommands?.(file) ?? [];
  } catch {
    return []; // The check of the settings has named the fault.
  }
}
