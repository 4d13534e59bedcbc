import { pretendSession } from '../../rig/events.ts';
import { writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';

export const QUIET = { exitCode: 0, stdout: '', stderr: '' };

/** A session in a HOME whose daemon is switched off, so that only hooks and commands touch the files. */
export function offlineSession(options = {}) {
  const home = scratchHome();
  writeWithFolders(home.paths.stoppedFile, '');
  return { home, session: pretendSession(home, options) };
}
