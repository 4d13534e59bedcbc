// What `nudge doctor` says about the installation.
import { existsSync } from 'node:fs';
import { type Check, fail, ok, warn } from '../system/check.ts';
import { describeFailure, run } from '../system/run.ts';
import { agentsInUse, hasOurHooks } from './agents.ts';
import { LOCATE_TIMEOUT_MS, RUN_SETUP } from './launcher.ts';
import { LOCATE_FLAG } from './scripts.ts';
import type { AgentSetup, SetupScope } from './types.ts';

export async function checkSetup(known: readonly AgentSetup[], scope: SetupScope): Promise<Check[]> {
  const agents = agentsInUse(known, scope.env);
  const parts = agents.map((agent) => checkAgent(agent, scope));
  if (agents.some(({ findPlugin }) => !findPlugin?.(scope.env))) parts.push(checkLauncher(scope));
  else if (agents.some(({ hooks }) => hasOurHooks(hooks, scope))) parts.push(checkSpareLauncher(scope));
  return (await Promise.all(parts)).flat();
}

async function checkAgent({ hooks, offers = {}, steps = [] }: AgentSetup, scope: SetupScope): Promise<Check[]> {
  const checks = await hooks.check(scope);
  const others = [...(checks[0]?.status === 'ok' ? Object.values(offers).flat() : []), ...steps];
  return checks.concat(...(await Promise.all(others.map((step) => step.check?.(scope) ?? []))));
}

/** Asks the launcher itself, so that the answer is what a hook would find. */
async function checkLauncher({ paths, env }: SetupScope): Promise<Check[]> {
  if (!existsSync(paths.launcher)) return [fail('Launcher', `${paths.launcher} does not exist`, RUN_SETUP)];
  const result = await run(paths.launcher, [LOCATE_FLAG], { env, timeoutMs: LOCATE_TIMEOUT_MS });
  const [program, recorded, node] = result.stdout.split('\n');
  if (!result.ok || !program || !recorded) {
    return [fail('Launcher', `${paths.launcher} does not run: ${describeFailure(result) ?? 'no answer'}`, RUN_SETUP)];
  }
  return [
    ok('Launcher', paths.launcher),
    checkNode(recorded, node),
    existsSync(program)
      ? ok('Package', program)
      : fail('Package', `${program} is gone, so hooks do nothing`, 'Run `nudge setup` from the copy that you now use.'),
  ];
}

/** When every agent has the plugin, its hooks run in place of a broken launcher, so a failure is only a warning. */
async function checkSpareLauncher(scope: SetupScope): Promise<Check[]> {
  const fix = "The plugin's hooks run in its place. `nudge setup --remove` takes out what setup left.";
  const checks = await checkLauncher(scope);
  return checks.map((check) => (check.status === 'fail' ? warn(check.name, check.detail, fix) : check));
}

function checkNode(recorded: string, found: string | undefined): Check {
  if (found === recorded) return ok('Node', found);
  if (found) return warn('Node', `${recorded} is gone, so each hook searches before it uses ${found}`, RUN_SETUP);
  const detail = `${recorded} is gone, and there is no Node 20.19 or later on PATH or in the usual places`;
  return fail('Node', detail, 'Install Node, then run `nudge setup`.');
}
