// What `nudge doctor` says about the installation.
import { existsSync } from 'node:fs';
import { hasPatterns } from '../patterns/file.ts';
import { type Check, fail, ok, warn } from '../system/check.ts';
import { errorMessage } from '../system/files.ts';
import type { Env, Paths } from '../system/paths.ts';
import { describeFailure, run } from '../system/run.ts';
import { readUserFile } from '../system/user-file.ts';
import { agentsInUse } from './agents.ts';
import { checkPlugin } from './check-plugin.ts';
import { installedHookCommand, LOCATE_TIMEOUT_MS } from './launcher.ts';
import { findOriginalHooks } from './original-hooks.ts';
import { LOCATE_FLAG } from './scripts.ts';
import { addOurs } from './settings-edit.ts';
import {
  findRule,
  hooksDisabled,
  idleHandlers,
  missingHooks,
  ourHandlers,
  outdatedHooks,
  wantedHooks,
} from './settings-read.ts';
import { hasSandboxRules } from './steps/sandbox-rules.ts';
import { hasOurHooks } from './steps/settings.ts';
import { hasSkill } from './steps/skill.ts';
import type { AgentInstall } from './types.ts';

const RUN_SETUP = 'Run `nudge setup`.';

export async function checkSetup(paths: Paths, env: Env): Promise<Check[]> {
  const agents = agentsInUse(env).map((agent) => ({ agent, plugin: agent.findPlugin?.(env) }));
  const parts = agents.flatMap(({ agent, plugin }) => [
    checkSettings(agent, plugin !== undefined, paths, env),
    plugin ? checkPlugin(agent, plugin, paths, env) : [],
  ]);
  if (agents.some(({ plugin }) => !plugin)) parts.push(checkLauncher(paths, env));
  else if (agents.some(({ agent }) => hasOurHooks(agent, { paths, env }))) parts.push(checkSpareLauncher(paths, env));
  return (await Promise.all(parts)).flat();
}

async function checkSettings(agent: AgentInstall, hasPlugin: boolean, paths: Paths, env: Env): Promise<Check[]> {
  const file = agent.settingsFile(env);
  const name = `${agent.title} settings`;
  const ours = { agent, command: installedHookCommand(paths, agent.id), patterns: hasPatterns(paths) };
  let text: string | undefined;
  try {
    text = readUserFile(file);
    addOurs(text, ours); // Throws for the same faults that stop setup.
  } catch (error) {
    return [fail(name, `${file}: ${errorMessage(error)}`, 'Mend the file, then run `nudge setup`.')];
  }
  if (text === undefined) return hasPlugin ? [] : [fail(name, `${file} does not exist`, RUN_SETUP)];

  const checks = [ok(name, file)];
  const hooks = `${agent.title} hooks`;
  const isSetUp = ourHandlers(text, ours).length > 0;
  // The plugin fills in for each entry that is not there.
  const missing = hasPlugin ? [] : missingHooks(text, ours).map(({ event }) => event);
  const outdated = outdatedHooks(text, ours).map(({ event }) => event);
  const disabled = hooksDisabled(text, agent);
  const forPatterns = agent.patterns?.hook.event;
  const others = missing.filter((event) => event !== forPatterns);
  if (others.length > 0) checks.push(fail(hooks, `no entry for ${others.join(', ')}`, RUN_SETUP));
  if (others.length < missing.length) {
    const detail = `${paths.patterns} exists, but its ${forPatterns} hook is not registered, so no pattern asks`;
    checks.push(fail(hooks, detail, RUN_SETUP));
  }
  if (idleHandlers(text, ours).length > 0) {
    checks.push(warn(hooks, `${paths.patterns} is gone, but tool calls still wait for its hook`, RUN_SETUP));
  }
  if (outdated.length > 0) {
    const fix = agent.trust ? `Take our entry out of ${file}, run \`nudge setup\`, and trust the new one.` : RUN_SETUP;
    checks.push(warn(hooks, `the entry for ${outdated.join(', ')} is out of date`, fix));
  }
  if (disabled) {
    checks.push(fail(hooks, `"${agent.disableKey}" turns them all off`, `Take "${agent.disableKey}" out of ${file}.`));
  }
  if (missing.length + outdated.length === 0 && !disabled)
    checks.push(ok(hooks, `all ${wantedHooks(ours).length} are in place`));

  if (agent.trust && isSetUp) checks.push(...(await agent.trust.check(ours.command, env)));
  checks.push(...checkSandbox(agent, paths, env));

  if (agent.allow) {
    const notes = `${agent.title} notes`;
    const { rule } = agent.allow;
    if (findRule(text, agent)) checks.push(ok(notes, `${rule} is allowed`));
    else if (hasPlugin && !isSetUp) checks.push(ok(notes, `off; allowing ${rule} lets the agent word its own nudge`));
    else checks.push(warn(notes, `${rule} is not allowed, so the agent is not told how to leave a note`, RUN_SETUP));
  }

  const originals = findOriginalHooks(text);
  if (originals.length > 0) {
    const detail = `${originals.join(', ')} would write and clear the same nudge files`;
    checks.push(warn('Original shell hooks', detail, `Take them out of ${file}, and stop james-nudge.sh.`));
  }
  return checks;
}

/** The rules are a choice, so their absence is a fault only beside the skill that needs them. */
function checkSandbox({ sandbox, ask, title }: AgentInstall, paths: Paths, env: Env): Check[] {
  if (!sandbox) return [];
  const name = `${title} notes`;
  const obstacle = sandbox.obstacle(paths);
  if (obstacle) return [ok(name, `off, since ${obstacle}`)];
  const allow = 'Run `nudge setup --sandbox-rule`.';
  try {
    if (hasSandboxRules(sandbox, { paths, env }))
      return [ok(name, `${sandbox.file(env)} lets them out of the sandbox`)];
  } catch (error) {
    return [warn(name, `${sandbox.file(env)}: ${errorMessage(error)}`, `Delete the file. ${allow}`)];
  }
  return ask && hasSkill(ask, env)
    ? [warn(name, 'the nudge-ask skill is installed, but the sandbox keeps its questions from you', allow)]
    : [ok(name, 'off; `nudge setup --sandbox-rule` lets the agent word its own nudge')];
}

/** Asks the launcher itself, so that the answer is what a hook would find. */
async function checkLauncher(paths: Paths, env: Env): Promise<Check[]> {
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

/** Beside the plugin, a launcher that does not work costs no nudge. */
async function checkSpareLauncher(paths: Paths, env: Env): Promise<Check[]> {
  const fix = "The plugin's hooks run in its place. `nudge setup --remove` takes out what setup left.";
  const checks = await checkLauncher(paths, env);
  return checks.map((check) => (check.status === 'fail' ? warn(check.name, check.detail, fix) : check));
}

function checkNode(recorded: string, found: string | undefined): Check {
  if (found === recorded) return ok('Node', found);
  if (found) return warn('Node', `${recorded} is gone, so each hook searches before it uses ${found}`, RUN_SETUP);
  const detail = `${recorded} is gone, and there is no Node 20.19 or later on PATH or in the usual places`;
  return fail('Node', detail, 'Install Node, then run `nudge setup`.');
}
