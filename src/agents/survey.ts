// Looks up what tells sessions apart beyond their records: the git branch and the tmux window.
import { nameSessions } from '../core/naming/distinct.ts';
import { identityOf, printable } from '../core/naming/identity.ts';
import type { Landmarks } from '../core/naming/types.ts';
import type { Session } from '../core/session.ts';
import { branchAt } from '../system/git.ts';
import type { Env } from '../system/paths.ts';
import { windowsOf } from '../terminal/tmux/windows.ts';

/** By id. With `tied`, files are read and tmux is asked only for the sessions that nothing cheaper tells apart. */
export async function survey(sessions: Session[], env: Env, scope: 'tied' | 'all'): Promise<Map<string, Landmarks>> {
  const found = new Map<string, Landmarks>();
  const identities = sessions.map(identityOf);
  const wanted = (): Session[] => {
    if (scope === 'all') return sessions;
    const names = nameSessions(identities.map((identity) => ({ ...identity, ...found.get(identity.id) })));
    return sessions.filter(({ id, origin }) => origin && names.get(id)?.isTied);
  };

  const branches = new Map<string, string | undefined>();
  const tied = wanted();
  for (const { id, origin: { project } = {} } of tied) {
    if (!project) continue;
    if (!branches.has(project)) branches.set(project, branchAt(project));
    const branch = branches.get(project);
    if (branch) found.set(id, { branch: printable(branch) });
  }

  // A shared process has the pane of whichever terminal started it.
  const inPanes = (found.size > 0 ? wanted() : tied).filter(({ origin }) => !origin?.shared && !origin?.detached);
  const windows = await windowsOf(inPanes.map(({ origin }) => ({ HOME: env.HOME, PATH: env.PATH, ...origin?.env })));
  for (const [index, { id }] of inPanes.entries()) {
    const window = windows[index];
    if (window)
      found.set(id, { ...found.get(id), tmuxWindow: { ...window, name: window.name && printable(window.name) } });
  }
  return found;
}
