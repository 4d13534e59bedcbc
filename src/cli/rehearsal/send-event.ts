import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Kit, SampleCall, SampleEvent, SampleSession } from '../../agents/kit.ts';
import { AGENT_SETUPS, findKit } from '../../agents/kits.ts';
import { agentsInUse, hasOurHooks } from '../../install/agents.ts';
import { hookLine } from '../../install/hook-line.ts';
import type { HookLine } from '../../install/types.ts';
import type { Env, Paths } from '../../system/paths.ts';
import { type RunResult, run } from '../../system/run.ts';

const HOOK_TIMEOUT_MS = 15_000;

/** Runs the installed hook lines as the client does: through a shell, with the payload on standard input. */
export async function sendEvent(
  paths: Paths,
  env: Env,
  session: SampleSession,
  event: SampleEvent,
): Promise<RunResult> {
  const kit = chooseKit(paths, env);
  const scratch = mkdtempSync(join(tmpdir(), 'nudge-sample-'));
  try {
    return await runHooks(kit, kit.sample(session, event, scratch), paths, env);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** With both the plugin and setup's hooks, the client runs both, and the plugin's hook decides whether to stand down. */
async function runHooks(kit: Kit, call: SampleCall, paths: Paths, env: Env): Promise<RunResult> {
  const { eventName, payload, args = [], env: ofClient } = call;
  const send = (line: HookLine) =>
    run('/bin/sh', ['-c', line.command], {
      env: { ...env, ...ofClient, ...line.env },
      input: JSON.stringify(payload),
      timeoutMs: HOOK_TIMEOUT_MS,
    });
  const launcher = { command: hookLine(kit.id, args) };
  const plugin = kit.install.findPlugin?.(env);
  if (!plugin) return send(launcher);
  const result = await send(plugin.hook(eventName));
  if (result.ok && hasOurHooks(kit.install.hooks, { paths, env })) await send(launcher);
  return result;
}

/** The first agent that has our hooks or our plugin. If none has, the first that setup would connect. */
function chooseKit(paths: Paths, env: Env): Kit {
  const inUse = agentsInUse(AGENT_SETUPS, env);
  const agent = inUse.find((each) => hasOurHooks(each.hooks, { paths, env }) || each.findPlugin?.(env)) ?? inUse[0];
  const kit = findKit(agent?.id);
  if (!kit) throw new Error('no agent is known.');
  return kit;
}
