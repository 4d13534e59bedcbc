// What comes before any command's own work.
import { existsSync } from 'node:fs';
import { AGENTS } from '../agents/index.ts';
import { parseDocument, readConfigText } from '../config/document.ts';
import { ensureDaemon, reviveDaemon } from '../link/spawn.ts';
import { asObject } from '../system/json.ts';
import { thisMachine, visit } from '../system/machine.ts';
import { listMachineFolders } from '../system/machine-folder.ts';
import { distFolder } from '../system/package.ts';
import { type Env, findFolders, findPaths, type Paths } from '../system/paths.ts';

/** These start and stop the daemon themselves, or promise to change nothing. */
const LEAVE_THE_DAEMON = ['daemon', 'setup', 'demo', 'completion'];

export function beforeCommand(command: string, env: Env): void {
  try {
    joinSessionsMachine(env);
    if (LEAVE_THE_DAEMON.includes(command)) return;
    const paths = findPaths(env);
    // A machine with links may have no agent of its own, whose hooks would start the daemon.
    if (!reviveDaemon(paths, env, distFolder) && hasLinks(paths))
      ensureDaemon(paths, env, distFolder, { thorough: false, cause: 'revival' });
  } catch {
    // The command may not need these folders, and has its own words for it if it does.
  }
}

const hasLinks = ({ configFile }: Paths) =>
  Object.keys(asObject(parseDocument(readConfigText(configFile)).values.links)).length > 0;

/** From inside, an agent's sandbox looks like a container. Its hooks run outside it, so its record tells the machine. */
function joinSessionsMachine(env: Env): void {
  const sessions = AGENTS.flatMap((agent) => agent.sessionOfShell(env) ?? []);
  if (sessions.length === 0) return;
  const all = listMachineFolders(findFolders(env).state);
  const ownFirst = [...all.filter(({ machine }) => machine === thisMachine()), ...all];
  const recorded = ownFirst.find(({ local }) => sessions.some((id) => existsSync(`${local}/records/${id}.json`)));
  visit((recorded ?? ownFirst[0])?.machine ?? thisMachine());
}
