// What a shell command is called in a room: its most harmful step, with what makes that dangerous, and no argument.
import { HARM, hasRules, judgeCall } from './harms.ts';
import { type ShellStep, stepsOf } from './shell-steps.ts';

export interface CommandName {
  /** The program, its verb where it has one, and its dangerous flags: "git push --force". */
  name: string;
  /** The shell or interpreter that runs its output, or the disk that this overwrites. */
  into?: string;
  /** Other steps come before or after it. A pipe does not count: it mostly trims the output. */
  hasMore: boolean;
  isDangerous: boolean;
}

/** With no `name`, the program cannot be told for sure. */
interface Named {
  name?: string;
  into?: string;
  hasMore?: boolean;
  harm: number;
}

/** Programs whose first argument is a verb, never data. */
const HAS_SUBCOMMANDS =
  /^(git|gh|npm|pnpm|yarn|bun|deno|npx|cargo|go|docker|podman|kubectl|helm|terraform|brew|apt|apt-get|pip3?|uv|poetry|make|systemctl|aws|gcloud|az|dotnet|mvn|gradle|bundle|rails|swift|nudge)$/;
/** Steps that only prepare for the command that matters, and the shell's own words that no program follows. */
const PREPARES = /^(cd|pushd|popd|export|source|set|\.|for|case|select|function|fi|done|esac|\})$/;
/** What may stand before a step's program. */
const LEADS = /^(\w+\+?=|(if|then|elif|else|while|until|do|!|\{)$)/;
const AS_ROOT = /^(sudo|doas|pkexec)$/;
/** The next word is the program that these run, unless it is an option or a number. */
const WRAPS =
  /^(env|time|nohup|exec|command|builtin|nice|timeout|stdbuf|setsid|caffeinate|xargs|ionice|busybox|cross-env|xvfb-run|chronic|unbuffer)$/;
/** These may run a command that is somewhere among their arguments. */
const CARRIES =
  /^(ssh|su|eval|watch|parallel|flock|chroot|find|npx|bunx|uvx|sshpass|runuser|nsenter|taskset|strace|dotenv|nix|nix-shell|(pnpm|yarn|bun) (prisma|supabase|cdk|wrangler|vercel|rimraf)|python3? (-m|\S*manage\.py)|(docker|podman|docker-compose|kubectl|oc|npm|pnpm|yarn|uv|poetry|bundle|direnv|mise|conda|mamba|pipenv|pipx|pdm|doppler|op|infisical|dotenvx|aws-vault|railway) (.* )?(exec|run|dlx))( |$)/;
const SHELL = /^(sh|bash|zsh|dash|ksh|fish)$/;
const INTERPRETER = /^(python3?|node|perl|ruby|php)$/;
const DOWNLOADS = /^(curl|wget)$/;
const DISK = /^\/dev\/(sd|hd|vd|xvd|nvme|mmcblk|r?disk)\w{1,6}$/;
const READ_CHARACTERS = 50_000;
const MAX_STEPS = 300;
const MAX_DEPTH = 5;
/** A command that is carried starts within this many arguments. */
const CARRIER_ARGUMENTS = 32;
const MAX_CARRIED_WORDS = 100;
/** A user or a host may be called `git` too, so more than one word is tried as the program that is carried. */
const MOST_CARRIED = 3;
/** A step that runs as root is worse than the same without, and not as bad as the next degree. */
const AS_ROOT_ADDS = 0.5;

/** Undefined when even the program cannot be told for sure. */
export function nameCommand(command: string): CommandName | undefined {
  const { name, into, harm, hasMore = false } = nameScript(command.slice(0, READ_CHARACTERS), 0);
  return name ? { name, into, hasMore, isDangerous: harm > HARM.ordinary } : undefined;
}

function nameScript(script: string, depth: number): Named {
  const steps = stepsOf(script).slice(0, MAX_STEPS);
  const isWork = ({ words, pipedFrom }: ShellStep) => !pipedFrom && !PREPARES.test(callOf(words)[0] ?? '.');
  // The words of a `case` pattern or of a condition can look like a step, and are data.
  const hasPatterns = steps.some(({ words }) => ['case', '[['].includes(callOf(words)[0] ?? ''));
  const named = steps.flatMap((step) => nameStep(step, depth));
  const worst = worstOf(hasPatterns ? named.filter(isHarmful) : named);
  return { ...worst, hasMore: steps.filter(isWork).length > 1 || worst.hasMore };
}

const isHarmful = ({ harm }: Named) => harm > HARM.ordinary;
const programOf = (word = '') => word.slice(word.lastIndexOf('/') + 1).replace(/^mkfs\..*/, 'mkfs');

/** Of equals, the first. */
function worstOf([first = { harm: HARM.none }, ...rest]: Named[]): Named {
  return rest.reduce((worst, each) => (each.harm > worst.harm ? each : worst), first);
}

/** The program and its arguments. */
function callOf(words: string[]): string[] {
  const start = words.findIndex((word) => !LEADS.test(word));
  return start < 0 ? [] : words.slice(start);
}

/** What is inside a substitution may be data, so it counts only where it is known to be harmful. */
function nameStep(step: ShellStep, depth: number): Named[] {
  const inner = step.inner.flatMap((each) => nameStep(each, depth)).filter(isHarmful);
  const call = callOf(step.words);
  if (PREPARES.test(call[0] ?? '.')) return inner;
  const named = nameCall(call, step, depth);
  const own = DISK.test(step.output ?? '') ? { ...named, into: step.output, harm: HARM.grave } : named;
  return step.pipedFrom && !isHarmful(own) ? inner : [own, ...inner];
}

function nameCall([path, ...args]: string[], step: ShellStep, depth: number): Named {
  const program = programOf(path);
  const isName = /^[A-Za-z][\w.+-]{0,23}$/.test(program) && !/\d{4}/.test(program);
  if (!isName || depth > MAX_DEPTH) return { harm: program === '[' ? HARM.none : HARM.ordinary };
  if (AS_ROOT.test(program)) return asRoot(program, nameWrapped(args, step, depth));
  if (WRAPS.test(program)) {
    const wrapped = nameWrapped(args, step, depth);
    return wrapped.name ? wrapped : { name: program, harm: HARM.ordinary };
  }
  const own = nameRunner(program, args, step, depth) ?? nameProgram(program, args, step);
  if (!CARRIES.test([program, ...args.slice(0, 8)].join(' '))) return own;
  const scripts = [...args.filter((arg) => /\s/.test(arg)).slice(-MOST_CARRIED), step.input ?? ''];
  const carried = [...nameCarried(args, step, depth), ...scripts.map((script) => nameScript(script, depth + 1))];
  return worstOf([own, ...carried.filter(isHarmful)]);
}

function nameProgram(program: string, args: string[], { input, pipedFrom }: ShellStep): Named {
  const [first = ''] = args;
  const { harm, said, overrides } = judgeCall(program, args, input ?? pipedFrom?.words.join(' ') ?? '');
  const verb = HAS_SUBCOMMANDS.test(program) && /^[a-z][a-z-]{0,15}$/.test(first) ? first : undefined;
  return { name: [program, said ?? verb, ...overrides].filter(Boolean).join(' '), harm };
}

function asRoot(program: string, wrapped: Named): Named {
  const harm = Math.max(wrapped.harm, HARM.forced) + AS_ROOT_ADDS;
  if (wrapped.into) return { ...wrapped, into: `${program} ${wrapped.into}`, harm };
  return { ...wrapped, name: wrapped.name ? `${program} ${wrapped.name}` : program, harm };
}

/** The word after an option may be its value, so past one only a program that we know is named. */
function nameWrapped(args: string[], step: ShellStep, depth: number): Named {
  const call = callOf(args);
  return /^[-\d]/.test(call[0] ?? '') ? worstOf(nameCarried(call, step, depth)) : nameCall(call, step, depth + 1);
}

function nameCarried(args: string[], step: ShellStep, depth: number): Named[] {
  const isKnown = (program: string) =>
    [HAS_SUBCOMMANDS, AS_ROOT, SHELL, INTERPRETER, CARRIES].some((kind) => kind.test(program)) || hasRules(program);
  const starts = args.slice(0, CARRIER_ARGUMENTS).flatMap((arg, index) => (isKnown(programOf(arg)) ? [index] : []));
  return starts
    .slice(0, MOST_CARRIED)
    .map((start) => nameCall(args.slice(start, start + MAX_CARRIED_WORDS), step, depth + 1));
}

/** A shell or an interpreter goes by the code that it is given. Undefined for one that runs a file. */
function nameRunner(program: string, args: string[], step: ShellStep, depth: number): Named | undefined {
  const isShell = SHELL.test(program);
  if (!isShell && !INTERPRETER.test(program) && program !== 'eval') return undefined;
  const operand = args.find((arg) => !arg.startsWith('-'));
  const readsInput = operand === undefined || args[0] === '-' || (isShell && args.includes('-s'));
  const download = operand === '$' && step.inner.find(({ words }) => DOWNLOADS.test(programOf(words[0])));
  let source = download || (readsInput ? step.pipedFrom : undefined);
  while (source?.pipedFrom) source = source.pipedFrom;
  if (source) {
    const { name } = nameCall(callOf(source.words), source, depth + 1);
    return { name: name ?? program, into: name && program, harm: HARM.grave };
  }
  const flag = args.findIndex((arg) => /^-[a-z]{0,3}c$/.test(arg));
  const script = flag < 0 ? readsInput && step.input : args[flag + 1];
  const inner = isShell && script ? nameScript(script, depth + 1) : undefined;
  return inner?.name ? inner : undefined;
}
