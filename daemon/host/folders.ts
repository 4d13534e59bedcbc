// The folders in which hooks, commands and scripts change sessions.
import { existsSync } from 'node:fs';
import { listPublicIds, ownerOfPublicFile } from '../../src/store/public-files.ts';
import { ownerOfRecord } from '../../src/store/record.ts';
import { removeOrphans } from '../../src/store/store.ts';
import { listFolder, removeFile, writerOf } from '../../src/system/files.ts';
import type { Paths } from '../../src/system/paths.ts';
import { pidExists } from '../../src/system/process.ts';
import type { Sessions } from './sessions.ts';

/** Each folder to watch, with what to do about the names that change in it. */
export function sessionFolders(paths: Paths, sessions: Sessions): [string, (names: string[]) => void][] {
  const reviewOwners = (ownerOf: (name: string) => string | undefined) => (names: string[]) => {
    for (const id of new Set(names.map(ownerOf))) if (id) sessions.review(id);
  };
  return [
    [paths.records, reviewOwners(ownerOfRecord)],
    [paths.nudges, reviewOwners(ownerOfPublicFile)],
    [paths.attempts, reviewOwners(ownerOfPublicFile)],
  ];
}

/** Removes what belongs to no nudge: a lone name, counter or timestamp, and what killed writers left half done. */
export function removeLitter(paths: Paths): void {
  for (const id of new Set(listPublicIds(paths))) {
    if (!existsSync(`${paths.nudges}/${id}`)) removeOrphans(paths, id);
  }
  for (const folder of [paths.state, paths.records, paths.nudges, paths.attempts]) {
    for (const name of listFolder(folder)) {
      const writer = writerOf(name);
      if (writer && !pidExists(writer)) removeFile(`${folder}/${name}`);
    }
  }
}
