import { hasPatterns } from '../../patterns/file.ts';
import { readTrace } from '../receipt.ts';
import type { SetupScope } from '../types.ts';
import type { Ours } from './read.ts';
import type { NestedHooks } from './types.ts';

/** What setup wants in the agent's file on this machine. */
export function findOurs(agent: NestedHooks, { paths, env }: SetupScope): Ours {
  const hadPatterns = readTrace(paths, agent.file(env))?.hadPatterns;
  return { agent, home: paths.home, patterns: hasPatterns(paths), hadPatterns };
}
