import { existsSync, readFileSync } from 'node:fs';
import { hasPatterns } from '../../patterns/file.ts';
import type { Paths } from '../../system/paths.ts';
import { assertReplaceable, BACKUP_DETAIL, naming, readUserFile, replaceUserFile } from '../../system/user-file.ts';
import { installedHookCommand } from '../launcher.ts';
import { forgetProfile, readProfiles, readTrace, rememberProfile, withSetupLock } from '../receipt.ts';
import type { HooksStep, SetupPlan, SetupScope, SetupStep } from '../types.ts';
import { checkNestedHooks } from './check.ts';
import { addAskRules, addedRules, addOurs, displacedCommands, removeOurs } from './edit.ts';
import {
  findOriginalHooks,
  findRule,
  hooksDisabled,
  idleHandlers,
  listHandlers,
  missingAskRules,
  missingHooks,
  type Ours,
  ourHandlers,
  outdatedHooks,
} from './read.ts';
import type { NestedHooks } from './types.ts';

interface Target extends Ours {
  paths: Paths;
  file: string;
}

/** Our hooks and allow rule in one agent's settings. Applying reads the file afresh, so no edit since planning is lost. */
export function nestedHooks(agent: NestedHooks): HooksStep {
  return {
    file: agent.file,
    isIn: (file, paths) =>
      ourHandlers(readUserFile(file), { agent, command: installedHookCommand(paths, agent.id) }).length > 0,
    listCommands: (file) => listHandlers(readUserFile(file)),
    install: planning(agent, planAddition),
    undo: planning(agent, planRemoval),
    check: (scope) => checkNestedHooks(agent, scope),
  };
}

/** Adds the allow rules for `nudge ask`. Undoing `nestedHooks` takes them out, in the same edit as the hooks. */
export const askRulesStep = (agent: NestedHooks): SetupStep => ({ install: planning(agent, planAskRules) });

/** Adds the hook for patterns. Undoing `nestedHooks` takes it out with the other hooks. */
export const patternHookStep = (agent: NestedHooks): SetupStep => ({ install: planning(agent, planPatternHook) });

function planning<T>(agent: NestedHooks, plan: (target: Target) => T): (scope: SetupScope) => T {
  return ({ paths, env }) => {
    const file = agent.file(env);
    const command = installedHookCommand(paths, agent.id);
    return naming(file, () => plan({ agent, command, patterns: hasPatterns(paths), paths, file }));
  };
}

function planPatternHook(planned: Target): Partial<SetupPlan> {
  const target = { ...planned, patterns: true };
  const { agent, file } = target;
  const hook = agent.patternEntry;
  if (!hook || !missingHooks(readUserFile(file), target).includes(hook)) return {};
  assertReplaceable(file);
  // Only the pattern hook is added, so that any other entry that the person has deleted stays deleted.
  const apply = applying({ ...target, agent: { ...agent, entries: [], allow: undefined } }, applyAddition);
  return { changes: [{ summary: `Add a hook for ${hook.event} to ${file}`, details: [BACKUP_DETAIL], apply }] };
}

function planAskRules(target: Target): Partial<SetupPlan> {
  const { agent, file } = target;
  const rules = missingAskRules(readUserFile(file), agent);
  if (rules.length === 0) return {};
  assertReplaceable(file);
  const apply = applying(target, () => applyAddition(target, addAskRules));
  return { changes: [{ summary: `Allow ${rules.join(' and ')} in ${file}`, details: [BACKUP_DETAIL], apply }] };
}

function applying(target: Target, edit: (target: Target) => void): () => void {
  return () => withSetupLock(target.paths, () => naming(target.file, () => edit(target)));
}

function planAddition(target: Target): Partial<SetupPlan> {
  const { agent, command, file } = target;
  const text = readUserFile(file);
  const notes = warnings(text, target);
  if (addOurs(text, target).text === text) {
    // Settings copied from another machine need no edit, but the receipt must list them, or removing another
    // profile would delete the launcher that they run.
    const record = { summary: `Record that ${file} uses the launcher`, apply: applying(target, applyAddition) };
    return { changes: readTrace(target.paths, file) ? [] : [record], notes };
  }
  assertReplaceable(file);
  const events = missingHooks(text, target).map(({ event }) => event);
  const outdated = (agent.checkTrust ? [] : outdatedHooks(text, target)).map(({ event }) => event);
  const details = [
    events.length > 0 && `add a hook for ${events.join(', ')}`,
    events.length > 0 && `each runs ${command}`,
    outdated.length > 0 && `bring our hook for ${outdated.join(', ')} up to date`,
    ...idleHandlers(text, target).map(({ event }) => `remove our hook for ${event}, as there is no patterns.txt`),
    agent.allow && !findRule(text, agent) && `allow ${agent.allow.rule}, so that the agent can word its own nudge`,
    agent.checkTrust && 'leave it to you to trust them',
    text !== undefined && BACKUP_DETAIL,
  ].filter((detail) => typeof detail === 'string');
  const summary = `${text === undefined ? 'Create' : 'Edit'} ${agent.title}'s settings, ${file}`;
  return { changes: [{ summary, details, apply: applying(target, applyAddition) }], notes };
}

function warnings(text: string | undefined, { agent, file }: Target): string[] {
  const originals = findOriginalHooks(text);
  return [
    originals.length > 0 &&
      `${file} runs the original shell hooks (${originals.join(', ')}), which use the same nudge files. ` +
        'Take them out and stop james-nudge.sh, or nudges will be doubled or lost.',
    hooksDisabled(text, agent) && `${file} sets "${agent.disableKey}". There will be no nudges until you take it out.`,
  ].filter((note) => typeof note === 'string');
}

function applyAddition(target: Target, add = addOurs): void {
  const { agent, paths, file } = target;
  const before = readUserFile(file);
  const { text, trace } = add(before, target, readTrace(paths, file));
  // The receipt goes first, so that no edit is ever without the means to undo it.
  rememberProfile(paths, { agent: agent.id, file, trace });
  if (text !== before) replaceUserFile(file, text);
}

/** Searches the bytes, as UTF-8 or UTF-16, without parsing, so that a broken file that setup skipped does not stop removal. */
function mayHoldOurs(file: string): boolean {
  return existsSync(file) && readFileSync(file, 'latin1').replaceAll('\0', '').includes('nudge');
}

function planRemoval(target: Target): Partial<SetupPlan> {
  const { agent, paths, file } = target;
  const trace = readTrace(paths, file);
  const wasLeftOut = !trace && readProfiles(paths).length > 0;
  if (wasLeftOut && !mayHoldOurs(file)) return {};
  const text = readUserFile(file);
  const after = removeOurs(text, target, trace);
  if (after === text) return {};
  assertReplaceable(file);
  const events = ourHandlers(text, target).map(({ event }) => event);
  const details = [
    events.length > 0 && `remove our hook for ${events.join(', ')}`,
    ...addedRules(text, agent, trace).map((rule) => `remove the allow rule ${rule}`),
    after === undefined && 'delete the file, which setup created and which holds nothing else',
    BACKUP_DETAIL,
  ].filter((detail) => typeof detail === 'string');
  const summary = `Edit ${agent.title}'s settings, ${file}`;
  const notes = (agent.checkTrust ? displacedCommands(text, target) : []).map(
    (command) =>
      `${command} shares a group with our hook and moves up, so ${agent.title} will ask you to trust it again.`,
  );
  return { changes: [{ summary, details, apply: applying(target, applyRemoval) }], notes };
}

function applyRemoval(target: Target): void {
  const { paths, file } = target;
  const before = readUserFile(file);
  const text = removeOurs(before, target, readTrace(paths, file));
  if (text !== before) replaceUserFile(file, text);
  forgetProfile(paths, file);
}
