// Files in the nudge folder that look meant as nudges, but cannot be. They are left alone, and the person is told.
import { lstatSync } from 'node:fs';
import { isSessionId, MAX_ID_BYTES } from '../core/session.ts';
import { listFolder } from '../system/files.ts';
import type { Paths } from '../system/paths.ts';

/** Hidden files, an editor's backups, and the names that go with nudges. */
const NO_NUDGE = /^\.|^#.*#$|~$|\.name$/;
/** A script may write a draft and then rename it. */
const DRAFT_MS = 60_000;
const SHOWN_LENGTH = 60;

function whyUnusable(folder: string, name: string): string | undefined {
  if (NO_NUDGE.test(name) || (isSessionId(name) && !name.includes('\uFFFD'))) return undefined;
  const stats = Buffer.byteLength(name) > 255 ? undefined : lstatSync(`${folder}/${name}`, { throwIfNoEntry: false });
  if (!stats) return name.includes('\uFFFD') ? 'its name is not UTF-8' : undefined;
  if (Buffer.byteLength(name) > MAX_ID_BYTES) return `its name is over ${MAX_ID_BYTES} bytes long`;
  if (name.endsWith('.tmp'))
    return Date.now() - stats.mtimeMs > DRAFT_MS ? 'a name that ends in .tmp marks a draft' : undefined;
  if (name.startsWith('#')) return "a name that starts with # marks an editor's copy";
  return isSessionId(name) ? undefined : 'its name has a control character';
}

/** A sentence for each. */
export function describeUnusableFiles({ nudges }: Paths): string[] {
  return listFolder(nudges).flatMap((name) => {
    const why = whyUnusable(nudges, name);
    if (!why) return [];
    const shown = name.replace(/\p{Cc}/gu, '?');
    const cut = shown.length > SHOWN_LENGTH ? `${shown.slice(0, SHOWN_LENGTH)}…` : shown;
    return `${nudges}/${cut} is not spoken, because ${why}.`;
  });
}
