// One attempt at a link: its command, the host on that command's streams, and why it ended.
import type { Env } from '../system/paths.ts';
import { MAX_OUTPUT_LENGTH, startChild } from './child.ts';
import { type ConnectOptions, connectHost, type RemoteHost } from './connect.ts';
import { endsOnPrompt, explainFailure, type Failure } from './faults.ts';

export interface OpenLink {
  host: RemoteHost;
  /** Resolves once the command has gone. */
  failure: Promise<Failure>;
}

export function openLink(command: readonly string[], env: Env, options: ConnectOptions = {}): OpenLink {
  const endAtPrompt = (output: string) => {
    if (!host.peer && endsOnPrompt(output)) host.close();
  };
  const child = startChild(command, env, endAtPrompt);
  // `docker exec` prints on standard output that it has not found a program.
  let noise = '';
  const onNoise = (text: string) => {
    noise = (noise + text).slice(-MAX_OUTPUT_LENGTH);
  };
  const host: RemoteHost = connectHost(child, { ...options, onNoise });
  const explain = async (known: Failure | undefined) => {
    const ending = await child.end();
    const output = host.peer ? ending.output : `${noise}\n${ending.output}`;
    const found = explainFailure(command, { ...ending, output });
    const isPrompt = known?.fault === 'silent' && !host.peer && found.fault !== 'other';
    return known && !isPrompt ? known : found;
  };
  // What a login printed says nothing of why a link that has worked ends.
  void host.ready.then((isReady) => isReady && child.forgetOutput());
  return { host, failure: host.ended.then(explain) };
}

export type LinkTrial = { ok: true; version: string; sessions: number } | ({ ok: false; version?: string } & Failure);

/** Opens a link as the daemon would, and closes it again. */
export async function tryLink(command: readonly string[], env: Env): Promise<LinkTrial> {
  const { host, failure } = openLink(command, env);
  const isReady = await host.ready;
  const sessions = host.sessionIds.size;
  host.close();
  const [version, failed] = [host.peer?.version, await failure];
  return isReady && version ? { ok: true, version, sessions } : { ok: false, version, ...failed };
}
