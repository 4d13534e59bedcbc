import { dirname, join, resolve } from 'node:path';
import { readStart } from './files.ts';

const MAX_LINE_BYTES = 8192;

const firstLine = (file: string) => readStart(file, MAX_LINE_BYTES)?.text.split('\n')[0]?.trim();

/** The branch that is checked out at a folder. Undefined outside a repository and on a detached HEAD. Never throws. */
export function branchAt(folder: string): string | undefined {
  try {
    // In a worktree or a submodule, `.git` is a file that names the real folder.
    const linked = /^gitdir: (.+)/.exec(firstLine(join(folder, '.git')) ?? '')?.[1];
    const head = firstLine(join(resolve(folder, linked ?? '.git'), 'HEAD'));
    if (head === undefined) return linked || dirname(folder) === folder ? undefined : branchAt(dirname(folder));
    // A repository that keeps its refs in a reftable has ".invalid" here, and no branch's name starts with a dot.
    return /^ref: refs\/heads\/([^.].*)/.exec(head)?.[1];
  } catch {
    return undefined; // A repository that cannot be read only leaves a name less telling.
  }
}
