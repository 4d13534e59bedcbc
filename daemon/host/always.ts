// "Always allow". A client that cannot save a rule says nothing and keeps it in memory, so the save is checked here.
import { accessSync, constants, existsSync } from 'node:fs';
import type { Rules } from '../../src/core/answers.ts';
import { AGENTS } from '../../src/install/agents.ts';
import { addAllowRules } from '../../src/install/settings-edit.ts';
import { promotionsFile, readPromotions } from '../../src/patterns/promotions.ts';
import { errorMessage, removeFile, replaceFile } from '../../src/system/files.ts';
import type { Paths } from '../../src/system/paths.ts';
import { poll } from '../../src/system/poll.ts';
import { readUserFile, realFile, replaceUserFile } from '../../src/system/user-file.ts';

const HEADING = '# Patterns that you chose to always allow. Delete a line to be asked again.\n';
const CLIENT_SAVES_MS = 5000;

/** Calls `allow` only once the rules can be saved, and resolves when they are. Rejects with a sentence for the person. */
export async function allowAlways(paths: Paths, agentId: string | undefined, chosen: Rules, allow: () => void) {
  const { rules, file, promotions = [], isPersonal } = chosen;
  const agent = AGENTS.find(({ id }) => id === agentId);
  if (!agent?.allow) throw new Error('This agent has no allow list.');
  /** Undefined when the file has the rules. */
  const withRules = () => {
    const before = readUserFile(file);
    const after = addAllowRules(before, agent, rules);
    return after === before ? undefined : after;
  };
  const text = changing(file, withRules);
  if (text) changing(file, () => checkRoomFor(file, text));
  // A line in this list has no effect until its rule is saved too.
  changing(promotionsFile(paths), () => addPromotions(paths, promotions));
  // The client would write the person's own settings with no backup. A project's it also hides from git.
  if (text && isPersonal) changing(file, () => replaceUserFile(file, text));
  allow();

  const isSaved = async () => withRules() === undefined;
  if (await poll(() => isSaved().catch(() => false), CLIENT_SAVES_MS)) return;
  throw new Error(
    `The call was allowed, but ${agent.title} did not save the rule in ${file}. It may still follow it until the session ends.`,
  );
}

function checkRoomFor(file: string, text: string): void {
  if (existsSync(file)) accessSync(file, constants.W_OK);
  const trial = `${realFile(file)}.nudge-trial`;
  replaceFile(trial, text);
  removeFile(trial);
}

function addPromotions(paths: Paths, lines: string[]): void {
  const known = readPromotions(paths);
  const missing = lines.filter((line) => !known.includes(line));
  if (missing.length === 0) return;
  const text = readUserFile(promotionsFile(paths));
  const start = text ? (text.endsWith('\n') ? '' : '\n') : HEADING;
  // Written whole: half of a line for one call would read as a line for the whole pattern.
  replaceFile(realFile(promotionsFile(paths)), `${text ?? ''}${start}${missing.join('\n')}\n`);
}

function changing<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error(`The rule was not saved, and the call still waits. ${file}: ${errorMessage(cause)}`, { cause });
  }
}
