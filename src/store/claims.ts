// Which machine a session's public files belong to. Machines may share those files and nothing else, so each claim lies
// beside them. A claim lasts as long as its record.
import { listFolder, modifiedAt, readLink, removeFile, takeLink } from '../system/files.ts';
import { isContainer } from '../system/machine.ts';
import type { Paths } from '../system/paths.ts';

export interface Claim {
  machine: string;
  /** No agent's session is behind it, so any machine could carry it on. */
  isScripted: boolean;
}

/** A daemon beats at every sweep. One that has missed four is not speaking. */
export const BEATING_WITHIN_MS = 60_000;

export const claimFile = (paths: Paths, id: string) => `${paths.claims}/${id}`;

function parseClaim(link: string | undefined): Claim | undefined {
  const [machine, kind] = link?.split('.') ?? [];
  return machine ? { machine, isScripted: kind === 'script' } : undefined;
}

export const readClaim = (paths: Paths, id: string) => parseClaim(readLink(claimFile(paths, id)));

export const isOthers = (paths: Paths, claim: Claim | undefined) =>
  claim !== undefined && claim.machine !== paths.machine;

/** Returns the claim that stands, which is another machine's if that came first. Undefined when none can be written. */
export function takeClaim(paths: Paths, id: string, isScripted: boolean): Claim | undefined {
  const standing = readClaim(paths, id);
  if (standing && (isOthers(paths, standing) || isScripted || !standing.isScripted)) return standing;
  if (standing) removeFile(claimFile(paths, id));
  return parseClaim(takeLink(claimFile(paths, id), `${paths.machine}.${isScripted ? 'script' : 'session'}`));
}

export function dropClaim(paths: Paths, id: string): void {
  if (readClaim(paths, id)?.machine === paths.machine) removeFile(claimFile(paths, id));
}

/** 0 for a machine whose daemon has not run. */
export const lastBeatOf = (paths: Paths, machine: string) => modifiedAt(`${paths.heartbeats}/${machine}`);

/** A file does not tell where its script ran. A host is likelier to have a speaker, so a container leaves it to one. */
export function leavesScriptsToHost(paths: Paths): boolean {
  const isSpeaking = (machine: string) => Date.now() - lastBeatOf(paths, machine) < BEATING_WITHIN_MS;
  return (
    isContainer(paths.machine) && listFolder(paths.heartbeats).some((each) => !isContainer(each) && isSpeaking(each))
  );
}
