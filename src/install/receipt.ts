// Which files run the launcher, one for each profile of an agent, and how to undo setup's edit of each.
import { rmSync } from 'node:fs';
import * as z from 'zod/mini';
import { readJson } from '../system/files.ts';
import { withLock } from '../system/lock.ts';
import type { Paths } from '../system/paths.ts';
import { realFile } from '../system/user-file.ts';
import { writeWhole } from '../system/write-whole.ts';

/** What undoing an edit needs to know, and cannot read from the result. */
const traceSchema = z.object({
  addedRule: z.optional(z.boolean()),
  addedAskRules: z.optional(z.array(z.string())),
  /** Patterns were on here at the last edit, so their hook is not there for another machine's sake. */
  hadPatterns: z.optional(z.boolean()),
  createdFile: z.optional(z.boolean()),
  /** The file's text, if it held only white space. */
  blank: z.optional(z.string()),
  /** The white space inside each array or object that was there but empty, by path. */
  empty: z.optional(z.record(z.string(), z.string())),
});
export type Trace = z.infer<typeof traceSchema>;

const receiptSchema = z.object({
  version: z.literal(1),
  profiles: z.array(z.object({ agent: z.string(), file: z.string(), trace: traceSchema })),
});
export type Profile = z.infer<typeof receiptSchema>['profiles'][number];

const receiptFile = (paths: Paths) => `${paths.install}/receipt.json`;

/** Two profiles can link to one settings file. */
export const isSameFile = (a: string, b: string) => a === b || realFile(a) === realFile(b);

/** Keeps two runs of setup from interleaving their reads and writes. */
export const withSetupLock = (paths: Paths, work: () => void) => withLock(`${paths.locks}/setup`, work);

/** Without a receipt, removal still finds our hooks by their command, and leaves the allow rule. */
export function readProfiles(paths: Paths): Profile[] {
  return receiptSchema.safeParse(readJson(receiptFile(paths))).data?.profiles ?? [];
}

export function readTrace(paths: Paths, file: string): Trace | undefined {
  return readProfiles(paths).find((profile) => isSameFile(profile.file, file))?.trace;
}

export function rememberProfile(paths: Paths, profile: Profile): void {
  writeProfiles(paths, [...profilesBesides(paths, profile.file), profile]);
}

export function forgetProfile(paths: Paths, file: string): void {
  writeProfiles(paths, profilesBesides(paths, file));
}

function profilesBesides(paths: Paths, file: string): Profile[] {
  return readProfiles(paths).filter((profile) => !isSameFile(profile.file, file));
}

function writeProfiles(paths: Paths, profiles: Profile[]): void {
  if (profiles.length === 0) rmSync(receiptFile(paths), { force: true });
  else writeWhole(receiptFile(paths), `${JSON.stringify({ version: 1, profiles }, null, 2)}\n`);
}
