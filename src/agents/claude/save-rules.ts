// "Always allow". When Claude Code cannot save a rule it says nothing and keeps it in memory, so the save is checked here.
import { accessSync, constants, existsSync } from 'node:fs';
import type { Rules } from '../../core/answers.ts';
import { addAllowRules } from '../../install/nested-hooks/edit.ts';
import { promotionsFile, readPromotions } from '../../patterns/promotions.ts';
import { errorMessage, removeFile, replaceFile } from '../../system/files.ts';
import type { Paths } from '../../system/paths.ts';
import { poll } from '../../system/poll.ts';
import { readUserFile, realFile, replaceUserFile } from '../../system/user-file.ts';
import { claudeHooks } from './install.ts';

const HEADING = '# Patterns that you chose to always allow. Delete a line to be asked again.\n';
const CLIENT_SAVES_MS = 5000;

export async function allowAlways(chosen: Rules, paths: Paths, allow: () => Promise<void>) {
  const { rules, file, promotions = [], isPersonal } = chosen;
  /** Undefined when the file has the rules. */
  const withRules = () => {
    const before = readUserFile(file);
    const after = addAllowRules(before, claudeHooks, rules);
    return after === before ? undefined : after;
  };
  const text = changing(file, withRules);
  if (text) changing(file, () => checkRoomFor(file, text));
  // always-allowed.txt can safely go first, because a line there has no effect until its allow rule is saved too.
  changing(promotionsFile(paths), () => addPromotions(paths, promotions));
  // We write the person's own settings, because the client would keep no backup. A project's settings are left to the
  // client, which also makes git ignore the file.
  if (text && isPersonal) changing(file, () => replaceUserFile(file, text));
  await allow();

  const isSaved = async () => withRules() === undefined;
  if (await poll(() => isSaved().catch(() => false), CLIENT_SAVES_MS)) return;
  throw new Error(
    `The call was allowed, but Claude Code did not save the rule in ${file}. It may still follow it until the session ends.`,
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
  // The file is replaced, not appended to, because a line for one call that was cut short would allow the whole pattern.
  replaceFile(realFile(promotionsFile(paths)), `${text ?? ''}${start}${missing.join('\n')}\n`);
}

function changing<T>(file: string, work: () => T): T {
  try {
    return work();
  } catch (cause) {
    throw new Error(`The rule was not saved, and the call still waits. ${file}: ${errorMessage(cause)}`, { cause });
  }
}
