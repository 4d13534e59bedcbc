import { errorMessage } from '../system/files.ts';
import { readUserFile } from '../system/user-file.ts';
import { AGENTS, agentsInUse } from './agents.ts';
import { installedHookCommand } from './launcher.ts';
import { mergePlans } from './merge-plans.ts';
import { OFFERS } from './offers/index.ts';
import { isSameFile, type Profile, readProfiles } from './receipt.ts';
import { listHandlers } from './settings-read.ts';
import { launcherStep } from './steps/launcher.ts';
import { linkStep } from './steps/link.ts';
import { olderNamesStep } from './steps/older-names.ts';
import { pluginStep } from './steps/plugin.ts';
import { settingsStep } from './steps/settings.ts';
import type { AgentInstall, Offer, Plan, SetupContext, Step } from './types.ts';

/** Installed in this order and undone in reverse, so that settings never name a launcher that is not there. */
function stepsFor(agents: readonly AgentInstall[]): Step[] {
  return [launcherStep, olderNamesStep, ...agents.map(settingsStep), ...agents.map(pluginStep), linkStep];
}

export interface SetupPlan extends Plan {
  agents: AgentInstall[];
  /** Agents whose settings cannot be edited safely. The notes say why. */
  leftOut: AgentInstall[];
}

/** One agent's broken settings do not hold up another's. Throws, with nothing changed, for any other file in the way. */
export function planSetup(context: SetupContext, accepted: readonly Offer[] = []): SetupPlan {
  const inUse = agentsInUse(context.env);
  const faults = new Map<AgentInstall, string>();
  for (const agent of inUse) {
    try {
      settingsStep(agent).install(context);
    } catch (error) {
      faults.set(agent, errorMessage(error));
    }
  }
  const agents = inUse.filter((agent) => !faults.has(agent));
  if (agents.length === 0) throw new Error([...faults.values()].join('\n'));
  const notes = [...faults].map(([{ title }, fault]) => `${title} is left out. ${fault}`);
  const plan = mergePlans([...[...stepsFor(agents), ...accepted].map((step) => step.install(context)), { notes }]);
  return { ...plan, agents, leftOut: [...faults.keys()] };
}

/** What saying yes to an offer would do. A file that is in its way is a note, since nobody has asked for it yet. */
export function planOffer(context: SetupContext, offer: Offer): Plan {
  try {
    return mergePlans(offer.isWorthAsking(context) ? [offer.install(context)] : []);
  } catch (error) {
    return { changes: [], notes: [`--${offer.flag} is not on offer. ${errorMessage(error)}`] };
  }
}

export function planRemoval(context: SetupContext): Plan {
  const others = otherProfiles(context);
  const steps = [...stepsFor(AGENTS), ...OFFERS].filter((step) => others.length === 0 || !step.shared).reverse();
  const notes = others.map(({ file }) => `The launcher and the daemon stay, because ${file} still uses them.`);
  return mergePlans([...steps.map((step) => step.undo(context)), { notes }]);
}

function otherProfiles({ paths, env }: SetupContext): Profile[] {
  return readProfiles(paths).filter(({ agent, file }) => {
    if (AGENTS.some((current) => isSameFile(current.settingsFile(env), file))) return false;
    try {
      return listHandlers(readUserFile(file)).some(({ command }) => command === installedHookCommand(paths, agent));
    } catch {
      return true; // Once mended, it may well name the launcher.
    }
  });
}
