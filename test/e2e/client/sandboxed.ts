// A session of the real Claude Code whose commands run in its own sandbox.
import { dirname } from 'node:path';
import { CLIENT_PATH, hasClaude } from '../../rig/claude/index.ts';
import { has, locate } from '../../rig/needs.ts';
import { installed } from './installed.ts';

const PROGRAMS = ['bwrap', 'socat'];

export const hasSandbox = () => hasClaude() && has(...PROGRAMS);

export async function sandboxed() {
  const nudge = await installed();
  const settings = { sandbox: { enabled: true }, permissions: { allow: ['Bash'] } };
  const PATH = [CLIENT_PATH, ...PROGRAMS.map((program) => dirname(locate(program)))].join(':');
  const session = await nudge.claude.start({ args: ['--settings', JSON.stringify(settings)], env: { PATH } });
  return { ...nudge, session };
}
