// A program that is built on the Agent SDK runs the client as its child, and may show the session to a person.
import { loadHookConfig } from '../../config/hook-config.ts';
import { readCommandLine } from '../../system/command-line.ts';
import type { Env, Paths } from '../../system/paths.ts';

export const isOfSdk = ({ CLAUDE_CODE_ENTRYPOINT: entry }: Env) => entry === 'sdk-ts' || entry === 'sdk-py';

const argumentsOfClient = (env: Env) => readCommandLine(Number(env.CLAUDE_PID))?.args;

/** A `claude -p` that such a session starts inherits its entry point, but has no host that streams messages to it. */
export function isSdkAttended(env: Env, paths: Paths): boolean {
  if (!loadHookConfig(paths).sdk.attended) return false;
  return argumentsOfClient(env)?.some((word) => word.startsWith('--input-format')) ?? true;
}

/** Only a host that shows dialogs itself goes on while our hook waits. Any other would stand still until the hook ends. */
export const showsDialogs = (env: Env) =>
  /--permission-prompt-tool[ =]stdio/.test(argumentsOfClient(env)?.join(' ') ?? '');
