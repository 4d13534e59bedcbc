import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Kit, SampleCall, SampleEvent, SampleSession } from '../../agents/kit.ts';
import { KITS } from '../../agents/kits.ts';
import { agentsInUse } from '../../install/agents.ts';
import { installedHookCommand } from '../../install/launcher.ts';
import { hasOurHooks } from '../../install/steps/settings.ts';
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

/** Where there are two, the plugin's decides whether to stand down for the other. */
async function runHooks(kit: Kit, { payload, env: ofClient }: SampleCall, paths: Paths, env: Env): Promise<RunResult> {
  const send = (line: HookLine) =>
    run('/bin/sh', ['-c', line.command], {
      env: { ...env, ...ofClient, ...line.env },
      input: JSON.stringify(payload),
      timeoutMs: HOOK_TIMEOUT_MS,
    });
  const launcher = { command: installedHookCommand(paths, kit.id) };
  const plugin = kit.install.findPlugin?.(env);
  if (!plugin) return send(launcher);
  const result = await send(plugin.hook(payload.hook_event_name));
  if (result.ok && hasOurHooks(kit.install, { paths, env })) await send(launcher);
  return result;
}

/** The first agent that is connected. With none, the first that setup would connect. */
function chooseKit(paths: Paths, env: Env): Kit {
  const inUse = agentsInUse(env);
  const agent = inUse.find((each) => hasOurHooks(each, { paths, env }) || each.findPlugin?.(env)) ?? inUse[0];
  const kit = KITS.find(({ install }) => install === agent);
  if (!kit) throw new Error('no agent is known.');
  return kit;
}
