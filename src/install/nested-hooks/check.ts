// What `nudge doctor` says about a file of nested hooks.
import { type Check, fail, ok, warn } from '../../system/check.ts';
import { errorMessage } from '../../system/files.ts';
import { readUserFile } from '../../system/user-file.ts';
import { RUN_SETUP } from '../launcher.ts';
import type { SetupScope } from '../types.ts';
import { addOurs } from './edit.ts';
import { findOurs } from './ours.ts';
import {
  findOriginalHooks,
  findRule,
  hooksDisabled,
  idleHandlers,
  listEvents,
  missingHooks,
  type Ours,
  outdatedHooks,
  sortHandlers,
  wantedHooks,
} from './read.ts';
import type { NestedHooks } from './types.ts';

export async function checkNestedHooks(agent: NestedHooks, { paths, env }: SetupScope): Promise<Check[]> {
  const file = agent.file(env);
  const hasPlugin = agent.findPlugin?.(env) !== undefined;
  const name = `${agent.title} settings`;
  const ours = findOurs(agent, { paths, env });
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
  const { kept } = sortHandlers(text, ours);
  const isSetUp = kept.length > 0;
  // No entry counts as missing beside the plugin, whose own hook runs for each event that the settings lack.
  const missing = hasPlugin ? [] : missingHooks(text, ours).map(({ event }) => event);
  const outdated = outdatedHooks(text, ours).map(({ event }) => event);
  const disabled = hooksDisabled(text, agent);
  const forPatterns = agent.patternEntry?.event;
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
    const fix = agent.checkTrust
      ? `Take our entry out of ${file}, run \`nudge setup\`, and trust the new one.`
      : RUN_SETUP;
    checks.push(warn(hooks, `the entry for ${outdated.join(', ')} is out of date`, fix));
  }
  if (disabled) {
    checks.push(fail(hooks, `"${agent.disableKey}" turns them all off`, `Take "${agent.disableKey}" out of ${file}.`));
  }
  checks.push(...checkLines(hooks, text, ours));
  if (checks.every(({ name, status }) => name !== hooks || status === 'ok')) {
    checks.push(ok(hooks, `all ${wantedHooks(ours).length} are in place`));
  }

  const working = kept.filter(({ reach }) => reach !== 'elsewhere').map(({ command }) => command);
  if (agent.checkTrust && working.length > 0) checks.push(...(await agent.checkTrust(working, env)));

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

function* checkLines(name: string, text: string, ours: Ours): Generator<Check> {
  const { kept, doubles } = sortHandlers(text, ours);
  const [elsewhere, here] = ['elsewhere', 'here'].map((each) => listEvents(kept.filter(({ reach }) => reach === each)));
  if (elsewhere) yield fail(name, `the entry for ${elsewhere} names the launcher of another home folder`, RUN_SETUP);
  if (doubles.length > 0) yield fail(name, `there is a second entry of ours for ${listEvents(doubles)}`, RUN_SETUP);
  if (!here) return;
  const detail = `the entry for ${here} works here, but can fail on another machine`;
  // Changing them would cost the client's trust, which is worth it only to those who share the file.
  yield ours.agent.checkTrust
    ? ok(name, `${detail}; \`nudge setup --portable-hooks\` mends that`)
    : warn(name, detail, RUN_SETUP);
}
