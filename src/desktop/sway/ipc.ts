import type { Env } from '../../system/paths.ts';
import { describeFailure, run } from '../../system/run.ts';

/** Resolves with sway's reply to one message, or rejects with the cause. */
export async function ask<Reply>(type: string, env: Env, payload?: string): Promise<Reply> {
  // Without SWAYSOCK, swaymsg would look for some other socket, and might find i3's.
  if (!env.SWAYSOCK) throw new Error('SWAYSOCK is not set.');
  const args = ['--socket', env.SWAYSOCK, '--raw', '--type', type, ...(payload ? ['--', payload] : [])];
  const result = await run('swaymsg', args, { env, timeoutMs: 3000 });
  if (result.ok) return JSON.parse(result.stdout);
  // The reason for refusing a command is in the reply, not on standard error.
  const refusal = /"error": *"(.*?)(?<!\\)"/.exec(result.stdout)?.[1];
  throw new Error(`swaymsg: ${refusal ?? describeFailure(result)}`);
}

/** Sway's commands can start programs, so only numbers and fixed words may go into one. */
export async function command(text: string, env: Env): Promise<void> {
  await ask('command', env, text);
}
