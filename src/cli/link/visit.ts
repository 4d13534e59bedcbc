// Runs far-side.ts through a carrier. All that is long travels on the standard input, where no login shell reads it.
import * as z from 'zod/mini';
import { MINUTE, SECOND } from '../../core/duration.ts';
import { FIND_NODE, LOCATE_FLAG } from '../../install/scripts.ts';
import { linkEnv } from '../../link/child.ts';
import { explainFailure } from '../../link/faults.ts';
import type { Env } from '../../system/paths.ts';
import { run } from '../../system/run.ts';
import { shellQuote } from '../../system/shell-quote.ts';
import { oneLine } from '../answer/text.ts';
import { countShells, SHELL_PROBE, through } from './carrier.ts';
import { installFarSide, type Parcel, surveyFarSide, whereabouts } from './far-side.ts';

const SURVEY_TIMEOUT_MS = 30 * SECOND;
const INSTALL_TIMEOUT_MS = 5 * MINUTE;

const path = z.string().check(z.regex(/^\/\P{C}{0,1000}$/u));
const surveyShape = z.object({
  probe: z.string(),
  where: z.string(),
  home: path,
  copies: path,
  node: path,
  isWritable: z.boolean(),
  hasAgent: z.boolean(),
  installed: z.optional(
    z.object({
      id: z.string(),
      version: z.string().check(z.regex(/^[\w.+-]{1,64}$/)),
      builtAt: z.number(),
      dist: path,
      /** Whether `nudge link add` put it there. */
      isCopy: z.boolean(),
      isSetUp: z.boolean(),
      serves: z.boolean(),
    }),
  ),
});
const outcomeShape = z.object({ ok: z.boolean(), output: z.string(), isChanged: z.boolean() });

export type FarSide = z.infer<typeof surveyShape> & { shells: number };

/** Starts a line of ours among the banners. A terminal echoes a script, so no script has the mark in one piece. */
const MARK = 'voice-nudge:';
const say = (kind: string, value = '') => `printf '\\n%s%s %s\\n' ${MARK} ${kind} ${value}`;
const printing = (value: string) => `console.log('\\n${MARK}' + 'result', JSON.stringify(${value}))`;

/** The braces make the shell read all of it before any program can take the rest. */
const surveyScript = (agents: string[]) => `[ -t 0 ] && { ${say('terminal')}; exit; }
{
[ -d "$HOME" ] || { ${say('no-home')}; exit; }
locate() { "$HOME"/.local/share/nudge/hook ${LOCATE_FLAG} 2>/dev/null; }
launched=$(locate | { read -r line; printf %s "$line"; })
recorded=$(locate | { read -r _; read -r _; read -r line; printf %s "$line"; })
${FIND_NODE}
find_node || { ${say('no-node', '"$(node --version 2>/dev/null)"')}; exit; }
NUDGE_LAUNCHED=$launched NUDGE_PROBE=$1 exec "$node" -e ${shellQuote(
  printing(
    `{ ...(${surveyFarSide})(${JSON.stringify(agents)}), where: (${whereabouts})(), probe: process.env.NUDGE_PROBE }`,
  ),
)}
} </dev/null
`;

/** Changes nothing. Throws a sentence when the machine cannot be linked. */
export async function survey(carrier: string[], agents: string[], env: Env): Promise<FarSide> {
  const command = [...carrier, 'sh', '-s', SHELL_PROBE];
  const found = await ask(command, surveyScript(agents), surveyShape, env, SURVEY_TIMEOUT_MS);
  if (found.where === whereabouts()) throw new Error('It is this machine, whose sessions need no link.');
  const shells = countShells(found.probe);
  if (shells !== undefined) return { ...found, shells };
  throw new Error('The command must run the words that follow it, as `ssh box` and `docker exec -i dev` do.');
}

/** `source` is a parcel, or a `dist` that is there already. */
export function install(carrier: string[], { shells, node, copies }: FarSide, source: Parcel | string, env: Env) {
  const command = through(carrier, shells, 'unset NODE_OPTIONS; read -r node; exec "$node"');
  const program = printing(`(${installFarSide})(...${JSON.stringify([copies, source])})`);
  return ask(command, `${node}\n${program}\n`, outcomeShape, env, INSTALL_TIMEOUT_MS);
}

const OBSTACLES: Record<string, (detail: string) => string> = {
  terminal: () => 'The command gives it a terminal, and a link needs a pipe. Leave out -t.',
  'no-home': () => 'Its user has no home folder.',
  'no-node': (version) =>
    `${version ? `It has Node ${oneLine(version.slice(0, 20))}` : 'Node was not found there'}, and voice-nudge needs 20.19 or later. Install that, then run this again.`,
};

async function ask<Value>(command: string[], input: string, shape: z.ZodMiniType<Value>, env: Env, timeoutMs: number) {
  const [program = '', ...args] = command;
  const result = await run(program, args, { input, env: linkEnv(env), cwd: env.HOME, timeoutMs });
  const { stdout, stderr, exitCode, failure } = result;
  const [, kind = '', detail = ''] = new RegExp(`^${MARK}([a-z-]+) ([^\\r\\n]*)`, 'm').exec(stdout) ?? [];
  if (kind === 'result') {
    try {
      return shape.parse(JSON.parse(detail));
    } catch {
      throw new Error('Its answer could not be understood.');
    }
  }
  if (Object.hasOwn(OBSTACLES, kind)) throw new Error(OBSTACLES[kind]?.(detail));
  if (!failure)
    throw new Error('The command ended without reading its input. `docker exec` and `kubectl exec` need -i.');
  const output = `${stdout.slice(-2000)}\n${stderr.slice(-2000)}`;
  const startError = failure === 'missing' ? 'ENOENT' : undefined;
  const { fault, reason } = explainFailure(command, { output, exitCode, startError });
  if (failure !== 'timeout' || fault !== 'other') throw new Error(reason);
  throw new Error('It did not answer in time. The command must ask nothing, and pass its input on with no terminal.');
}
