// The folders in which hooks, commands and scripts change sessions.
import { existsSync, lstatSync } from 'node:fs';
import { MINUTE } from '../../src/core/duration.ts';
import { ownerOfAttemptsFile, ownerOfNudgesFile } from '../../src/store/public-files.ts';
import { listRecordIds, ownerOfRecord } from '../../src/store/record.ts';
import { removeOrphans } from '../../src/store/store.ts';
import { describeUnusableFiles } from '../../src/store/unusable-files.ts';
import { listFolder, removeFile, writerOf } from '../../src/system/files.ts';
import type { Paths } from '../../src/system/paths.ts';
import { hasExited } from '../../src/system/process.ts';
import type { Context } from '../context.ts';
import type { Intake } from './intake.ts';
import { watchNeighbours } from './neighbours.ts';
import { removeOldHandovers } from './trace.ts';

/** No writer takes this long, on whichever machine it is. */
const ABANDONED_AFTER_MS = 10 * MINUTE;

/** Each folder to watch, with what to do about the names that change in it. */
export function sessionFolders(paths: Paths, intake: Intake): [string, (names: string[]) => void][] {
  const reviewOwners = (ownerOf: (name: string) => string | undefined) => (names: string[]) =>
    intake.add(new Set(names.flatMap((name) => ownerOf(name) ?? [])));
  return [
    [paths.records, reviewOwners(ownerOfRecord)],
    [paths.nudges, reviewOwners(ownerOfNudgesFile)],
    [paths.attempts, reviewOwners(ownerOfAttemptsFile)],
  ];
}

/** Returns what removes all that belongs to no nudge, and logs each file that cannot be one, once. */
export function createTidier({ paths, log }: Context): () => void {
  const clearUpAfterNeighbours = watchNeighbours(paths);
  let told: string[] = [];
  return () => {
    const unusable = describeUnusableFiles(paths);
    for (const sentence of unusable) if (!told.includes(sentence)) log('review', sentence);
    told = unusable;
    for (const session of listOrphanIds(paths)) {
      const text = removeOrphans(paths, session);
      if (text) log('review', `removed ${session}.name, which names no nudge`, { text });
    }
    removeTemporaryFiles(paths);
    removeOldHandovers(paths);
    clearUpAfterNeighbours(Date.now(), performance.now());
  };
}

/** The ids with a name, counter or timestamp but no nudge file, or with a claim but no record either. */
function listOrphanIds(paths: Paths): string[] {
  const [names, recorded] = [listFolder(paths.nudges), new Set(listRecordIds(paths))];
  const ids = new Set([
    ...names.map(ownerOfNudgesFile),
    ...listFolder(paths.attempts).map(ownerOfAttemptsFile),
    ...listFolder(paths.claims).filter((id) => !recorded.has(id)),
  ]);
  for (const name of names) ids.delete(name);
  return [...ids].flatMap((id) => (id && !existsSync(`${paths.nudges}/${id}`) ? id : []));
}

/** Removes what killed writers left half done. */
function removeTemporaryFiles(paths: Paths): void {
  for (const folder of new Set([
    paths.state,
    paths.local,
    paths.records,
    paths.sendings,
    paths.nudges,
    paths.attempts,
  ])) {
    for (const name of listFolder(folder)) {
      const [writer, file] = [writerOf(name), `${folder}/${name}`];
      if (writer && (hasExited(writer) || Date.now() - changedAt(file) > ABANDONED_AFTER_MS)) removeFile(file);
    }
  }
}

/** A second name for an old file keeps that file's `mtime`. */
const changedAt = (file: string) => lstatSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Infinity;
