// The process behind a link. It has no terminal to ask on, and does not outlive this one.
import { spawn } from 'node:child_process';
import type { Env } from '../system/paths.ts';
import { signalGroup } from '../system/run.ts';
import type { Pipe } from './channel.ts';
import type { CommandEnding } from './faults.ts';
import { inheritedEnv } from './spawn.ts';

/** How long a child has to say why it ends. */
const LAST_WORDS_MS = 1000;
const GRACE_MS = 250;
const REST_MS = 50;
export const MAX_OUTPUT_LENGTH = 4000;

/** Kills a process group once its own input ends, which happens however this process dies. */
const GUARD = 'read -r _; kill -s KILL -- "-$0"';

/** Where there is a display, ssh would open a window for a password at each attempt. */
export const linkEnv = (env: Env): Env => ({ ...inheritedEnv(env), SSH_ASKPASS_REQUIRE: 'never' });

export interface Child extends Pipe {
  forgetOutput(): void;
  /** Ends it and all that it has started, and tells how it went. */
  end(): Promise<CommandEnding>;
}

export function startChild(
  [program = '', ...args]: readonly string[],
  env: Env,
  onErrors: (soFar: string) => void,
): Child {
  const child = spawn(program, args, { env: linkEnv(env), cwd: env.HOME, detached: true });
  const guard = child.pid
    ? spawn('/bin/sh', ['-c', GUARD, String(child.pid)], {
        env: {},
        cwd: '/',
        detached: true,
        stdio: ['pipe', 'ignore', 'ignore'],
      }).on('error', () => {})
    : undefined;
  const ending: CommandEnding = { output: '' };
  child.on('error', (error: NodeJS.ErrnoException) => {
    ending.startError = error.code;
  });
  child.stderr.setEncoding('utf8').on('data', (text: string) => {
    ending.output = (ending.output + text).slice(-MAX_OUTPUT_LENGTH);
    onErrors(ending.output);
    // A flood of errors costs its writer time, and not this process.
    child.stderr.pause();
    setTimeout(() => child.stderr.resume(), REST_MS).unref();
  });
  child.on('exit', (code) => {
    ending.exitCode = code ?? undefined;
    // What it has left behind may hold the pipes open.
    setTimeout(() => child.stdout.destroy(), GRACE_MS).unref();
  });
  const closed = new Promise<void>((resolve) => child.on('close', () => resolve()));
  const closedWithin = (ms: number) =>
    new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ms);
      void closed.then(() => resolve(clearTimeout(timer)));
    });
  return {
    input: child.stdout,
    output: child.stdin,
    forgetOutput() {
      ending.output = '';
    },
    async end() {
      // What is still unwritten must never arrive.
      child.stdin.destroy();
      await closedWithin(LAST_WORDS_MS);
      const told = { ...ending };
      signalGroup(child.pid, 'SIGTERM');
      await closedWithin(GRACE_MS);
      guard?.stdin.destroy();
      child.stdout.destroy();
      child.stderr.destroy();
      return told;
    },
  };
}
