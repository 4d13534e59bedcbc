// Keeps an agent from answering for its person. It is a guard against the obvious way, and no sandbox.
import { AGENTS } from '../agents/index.ts';
import type { Agent } from '../agents/types.ts';
import { readSessions } from '../store/store.ts';
import type { Env, Paths } from '../system/paths.ts';
import { type Ancestor, listAncestors } from '../system/process.ts';
import { tmux } from '../terminal/tmux/command.ts';
import { CliError } from './cli-error.ts';

export async function refuseAgents(paths: Paths, env: Env): Promise<void> {
  const ancestors = listAncestors();
  const marked = AGENTS.find((agent) => agent.sessionOfShell(env));
  const agent = clientAmong(ancestors, paths, env) ?? (marked && !(await isInPersonsTmux(ancestors, env)) && marked);
  if (!agent) return;
  throw new CliError(`only a person may answer a prompt, and ${agent.name} started this shell. Nothing was sent.`);
}

/** A client goes by any name, so its record counts too. */
function clientAmong(ancestors: Ancestor[], paths: Paths, env: Env): Agent | undefined {
  const origins = readSessions(paths).flatMap(({ origin }) => origin ?? []);
  const isOnRecord = ({ id }: Agent, { pid, started }: Ancestor) =>
    origins.some(({ agent, process }) => agent === id && process?.pid === pid && process.started === started);
  return AGENTS.find((agent) => ancestors.some((each) => agent.isClient(each, env) || isOnRecord(agent, each)));
}

/** A server that an agent once started hands its variables to every pane and popup, for good. */
async function isInPersonsTmux(ancestors: Ancestor[], env: Env): Promise<boolean> {
  const servers = await tmux([['list-clients', '-F', '#{pid}']], env).catch(() => '');
  return ancestors.some(({ pid }) => servers.split('\n').includes(String(pid)));
}
