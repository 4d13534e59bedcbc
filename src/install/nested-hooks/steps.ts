import { existsSync, readFileSync } from 'node:fs';
import { whyReadOnly } from '../../system/read-only.ts';
import { BACKUP_DETAIL, naming, readUserFile, replaceUserFile } from '../../system/user-file.ts';
import { hookLine } from '../hook-line.ts';
import { forgetProfile, readProfiles, readTrace, rememberProfile, withSetupLock } from '../receipt.ts';
import type { HooksStep, SetupChange, SetupContext, SetupPlan, SetupStep } from '../types.ts';
import { askToPaste } from './by-hand.ts';
import { checkNestedHooks } from './check.ts';
import { addAllowRules, addAskRules, addedRules, addOurs, displacedCommands, removeOurs } from './edit.ts';
import { findOurs } from './ours.ts';
import {
  findOriginalHooks,
  findRule,
  handlersToRewrite,
  hooksDisabled,
  idleHandlers,
  listEvents,
  listHandlers,
  missingAskRules,
  missingHooks,
  type Ours,
  ourHandlers,
  outdatedHooks,
  sortHandlers,
} from './read.ts';
import type { NestedHooks } from './types.ts';

interface Target extends Ours, SetupContext {
  file: string;
}

/** Our hooks and allow rule in one agent's settings. Applying reads the file afresh, so no edit since planning is lost. */
export function nestedHooks(agent: NestedHooks): HooksStep {
  return {
    file: agent.file,
    isIn: (file, paths) => ourHandlers(readUserFile(file), { agent, home: paths.home }).length > 0,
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

/** Rewrites the lines that setup otherwise leaves, for the sake of the client's trust. */
export const portableHooksStep = (agent: NestedHooks): SetupStep => ({ install: planning(agent, planPortable) });

function planning<T>(agent: NestedHooks, plan: (target: Target) => T): (context: SetupContext) => T {
  return (context) => {
    const file = agent.file(context.env);
    return naming(file, () => plan({ ...context, ...findOurs(agent, context), file }));
  };
}

/** One edit that adds to the file or, where the file is read-only, the `additions` for the person to paste. */
function planEdit(target: Target, summary: string, additions: string, add = addOurs): Partial<SetupPlan> {
  const cause = whyReadOnly(target.file);
  if (cause) return { byHand: [askToPaste(target.file, cause, additions)] };
  return {
    changes: [{ summary, details: [BACKUP_DETAIL], apply: applying(target, () => applyAddition(target, add)) }],
  };
}

function planPortable(planned: Target): Partial<SetupPlan> {
  const target = { ...planned, mayLoseTrust: true };
  const lines = handlersToRewrite(readUserFile(target.file), target).filter(({ reach }) => reach === 'here');
  if (lines.length === 0) return {};
  const summary = `Rewrite our hook for ${listEvents(lines)} in ${target.file}`;
  return { ...planEdit(target, summary, addOurs(undefined, target).text), notes: [trustAgain(target, lines)] };
}

const trustAgain = ({ agent, file }: Target, lines: { event: string }[]) =>
  `${agent.title} will skip our hook for ${listEvents(lines)} until you trust it again, wherever ${file} is used.`;

const displaced = (text: string | undefined, { agent }: Target, removed: ReturnType<typeof listHandlers>) =>
  (agent.checkTrust ? displacedCommands(text, removed) : []).map(
    (command) =>
      `${command} shares a group with our hook and moves up, so ${agent.title} will ask you to trust it again.`,
  );

function planPatternHook(planned: Target): Partial<SetupPlan> {
  const target = { ...planned, patterns: true };
  const { agent, file } = target;
  const hook = agent.patternEntry;
  if (!hook || !missingHooks(readUserFile(file), target).includes(hook)) return {};
  if (agent.findPlugin?.(target.env) && whyReadOnly(file)) return {};
  // Only the pattern hook is added, so that any other entry that the person has deleted stays deleted.
  const alone = { ...target, agent: { ...agent, entries: [], allow: undefined } };
  return planEdit(alone, `Add a hook for ${hook.event} to ${file}`, addOurs(undefined, alone).text);
}

function planAskRules(target: Target): Partial<SetupPlan> {
  const { agent, file } = target;
  const rules = missingAskRules(readUserFile(file), agent);
  if (rules.length === 0) return {};
  return planEdit(
    target,
    `Allow ${rules.join(' and ')} in ${file}`,
    addAllowRules(undefined, agent, rules),
    addAskRules,
  );
}

function applying(target: Target, edit: (target: Target) => void): () => void {
  return () => withSetupLock(target.paths, () => naming(target.file, () => edit(target)));
}

function planAddition(target: Target): Partial<SetupPlan> {
  const { agent, file } = target;
  const text = readUserFile(file);
  const notes = warnings(text, target);
  if (addOurs(text, target).text === text) return { changes: planRecord(target), notes };
  const cause = whyReadOnly(file);
  if (cause) return { ...planByHand(text, target, cause), notes };
  const events = listEvents(missingHooks(text, target));
  const rewritten = handlersToRewrite(text, target);
  const { doubles } = sortHandlers(text, target);
  const outdated = listEvents(agent.checkTrust ? [] : outdatedHooks(text, target));
  const details = [
    events && `add a hook for ${events}`,
    rewritten.length > 0 && `make our hook for ${listEvents(rewritten)} work under any HOME`,
    (events || rewritten.length > 0) && `each runs: ${hookLine(agent.id)}`,
    doubles.length > 0 && `remove our second hook for ${listEvents(doubles)}`,
    outdated && `bring our hook for ${outdated} up to date`,
    ...idleHandlers(text, target).map(({ event }) => `remove our hook for ${event}, as there is no patterns.txt`),
    agent.allow && !findRule(text, agent) && `allow ${agent.allow.rule}, so that the agent can word its own nudge`,
    agent.checkTrust && events && 'leave it to you to trust them',
    text !== undefined && BACKUP_DETAIL,
  ].filter(isText);
  if (agent.checkTrust && rewritten.length > 0) notes.push(trustAgain(target, rewritten));
  notes.push(...displaced(text, target, doubles));
  const summary = `${text === undefined ? 'Create' : 'Edit'} ${agent.title}'s settings, ${file}`;
  return { changes: [{ summary, details, apply: applying(target, applyAddition) }], notes };
}

const isText = (value: unknown): value is string => typeof value === 'string' && value !== '';

/** Settings that setup does not edit must still be in the receipt, or removing another profile would delete their launcher. */
function planRecord(target: Target): SetupChange[] {
  const { agent, paths, file } = target;
  const apply = applying(target, () =>
    rememberProfile(paths, { agent: agent.id, file, trace: readTrace(paths, file) ?? {} }),
  );
  return readTrace(paths, file) ? [] : [{ summary: `Record that ${file} uses the launcher`, apply }];
}

function planByHand(text: string | undefined, target: Target, cause: string): Partial<SetupPlan> {
  const { agent, env, dist, file } = target;
  const hasOurs = ourHandlers(text, target).length > 0;
  if (!hasOurs && agent.findPlugin?.(env)) return {};
  const paragraphs = [
    askToPaste(file, cause, addOurs(undefined, target).text),
    hasOurs && 'These take the place of all the entries there that run nudge/hook.',
    agent.otherWay?.(dist),
  ];
  return { changes: planRecord(target), byHand: [paragraphs.filter(isText).join('\n\n')] };
}

function warnings(text: string | undefined, { agent, env, file }: Target): string[] {
  const originals = findOriginalHooks(text);
  return [
    originals.length > 0 &&
      `${file} runs the original shell hooks (${originals.join(', ')}), which use the same nudge files. ` +
        'Take them out and stop james-nudge.sh, or nudges will be doubled or lost.',
    hooksDisabled(text, agent) && `${file} sets "${agent.disableKey}". There will be no nudges until you take it out.`,
    ...(agent.caveats?.(env) ?? []),
  ].filter(isText);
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
  const handlers = ourHandlers(text, target);
  const cause = whyReadOnly(file);
  if (cause && handlers.some(({ reach }) => reach === 'here')) {
    throw new Error(`it ${cause}, and its entries that run nudge/hook would fail without the launcher`);
  }
  if (cause) return { notes: [`${file} ${cause}, so our entries stay in it until you take them out.`] };
  const details = [
    handlers.length > 0 && `remove our hook for ${listEvents(handlers)}`,
    ...addedRules(text, agent, trace).map((rule) => `remove the allow rule ${rule}`),
    after === undefined && 'delete the file, which setup created and which holds nothing else',
    BACKUP_DETAIL,
  ].filter(isText);
  const summary = `Edit ${agent.title}'s settings, ${file}`;
  const notes = displaced(text, target, handlers);
  return { changes: [{ summary, details, apply: applying(target, applyRemoval) }], notes };
}

function applyRemoval(target: Target): void {
  const { paths, file } = target;
  const before = readUserFile(file);
  const text = removeOurs(before, target, readTrace(paths, file));
  if (text !== before) replaceUserFile(file, text);
  forgetProfile(paths, file);
}
