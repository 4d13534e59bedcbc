import { resolve } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { AGENT_SETUPS } from '../agents/kits.ts';
import { agentsInUse } from '../install/agents.ts';
import { mergePlans } from '../install/merge-plans.ts';
import { showPlan } from '../install/show-plan.ts';
import { planPatternFile } from '../install/steps/pattern-file.ts';
import { readPatterns } from '../patterns/file.ts';
import { matchPatterns } from '../patterns/match.ts';
import { PATTERN_TOOLS, toolNamed, withoutMcpPrefix } from '../patterns/tools.ts';
import type { PatternFile, PatternTool } from '../patterns/types.ts';
import { errorMessage } from '../system/files.ts';
import { findPaths, type Paths } from '../system/paths.ts';
import { shellQuote } from '../system/shell-quote.ts';
import { naming } from '../system/user-file.ts';
import { CliError } from './cli-error.ts';
import { contextFor } from './setup-context.ts';

const NO_MATCH = 1;
const CANNOT_TELL = 2;

export function register(program: Command): void {
  const patterns = program
    .command('patterns')
    .description('choose calls to be asked about, even where the agent would not ask');
  patterns
    .command('init')
    .description('write the default patterns.txt if there is none, and register the hook')
    .option('--merge', 'also add new permissions.ask rules to a file that is there')
    .action(({ merge = false }: { merge?: boolean }) => init(merge));
  patterns
    .command('import')
    .alias('import-permissions')
    .description('the same as `init --merge`')
    .action(() => init(true));
  patterns
    .command('test')
    .description('print the rule that matches, or exit 1')
    .option('--tool <name>', `one of ${PATTERN_TOOLS.join(', ')}; it goes before the command`, readTool, 'Bash')
    .argument('<command...>', "a shell command, or with --tool a path or an MCP tool's name")
    .passThroughOptions()
    .action((words: string[], { tool }: { tool: PatternTool }) => test(tool, words));
}

async function init(merge: boolean): Promise<void> {
  const context = contextFor(findPaths(process.env));
  if (!agentsInUse(AGENT_SETUPS, context.env).some(({ patterns }) => patterns)) {
    const titles = AGENT_SETUPS.flatMap(({ patterns, title }) => (patterns ? [title] : []));
    throw new CliError(`patterns need ${titles.join(' or ')}, which was not found.`);
  }
  const steps = AGENT_SETUPS.flatMap(({ hooks, patterns }) => {
    const file = hooks.file(context.env);
    return patterns && naming(file, () => hooks.isIn(file, context.paths)) ? patterns.step : [];
  });
  const plan = mergePlans([
    planPatternFile(AGENT_SETUPS, context, { merge }),
    ...steps.map((step) => step.install(context)),
  ]);
  if (plan.changes.length === 0) console.log('Nothing to change.');
  showPlan(plan);
  for (const change of plan.changes) await change.apply();
  console.log(
    steps.length > 0 || AGENT_SETUPS.some(({ findPlugin }) => findPlugin?.(context.env))
      ? `Patterns are on for new agent sessions. Edits to ${context.paths.patterns} apply at once.`
      : 'Patterns are not on yet. Run `nudge setup`, which registers their hook with the others.',
  );
}

function readTool(name: string): PatternTool {
  const tool = toolNamed(name);
  if (!tool) throw new InvalidArgumentError(`Choose one of ${PATTERN_TOOLS.join(', ')}.`);
  return tool;
}

function test(tool: PatternTool, words: string[]): void {
  const paths = findPaths(process.env);
  const subject = subjectOf(tool, words, paths.home);
  const { patterns, problems } = read(paths);
  for (const { line, cause } of problems) console.error(`nudge: ${paths.patterns}, line ${line}: ${cause}`);
  const [match] = matchPatterns(patterns, { tool, subject });
  if (!match) throw new CliError('no rule matches.', NO_MATCH);
  console.log(match.rule);
}

/** The call's subject, as a client would send it. One argument is shell code; several are the words of one command. */
function subjectOf(tool: PatternTool, words: string[], home: string): string {
  const [first = '', ...rest] = words;
  if (first.trim() === '') throw new CliError('there is nothing to test.', CANNOT_TELL);
  if (tool === 'Bash')
    return [first, ...rest.map((word) => (/[\s'"\\#]/.test(word) ? shellQuote(word) : word))].join(' ');
  if (rest.length > 0) throw new CliError(`--tool ${tool} takes one argument. Put quotes round it.`, CANNOT_TELL);
  if (tool === 'Mcp') return withoutMcpPrefix(first);
  return resolve(first.replace(/^~(?=\/)/, () => home));
}

function read(paths: Paths): PatternFile {
  let file: PatternFile | undefined;
  try {
    file = readPatterns(paths);
  } catch (error) {
    throw new CliError(errorMessage(error), CANNOT_TELL);
  }
  if (!file) throw new CliError(`there is no ${paths.patterns}. \`nudge patterns init\` writes one.`, NO_MATCH);
  return file;
}
