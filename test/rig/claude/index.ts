// The real Claude Code client in a scratch HOME, with a dummy key and a scripted model.
import { existsSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { findClient } from '../../../.scripts/testing/clients.mjs';
import { shellQuote } from '../../../src/system/shell-quote.ts';
import type { Home } from '../client.ts';
import { writeWithFolders } from '../home.ts';
import { has } from '../needs.ts';
import { createTmux } from '../tmux.ts';
import { type Model, startModel } from './model.ts';
import { driveSession, type Session } from './session.ts';
import type { Turn } from './turns.ts';

type Env = Record<string, string>;

export interface StartOptions {
  /** What the model calls the session. */
  title?: string;
  /** A folder inside the scratch HOME. It is made if need be. */
  cwd?: string;
  /** Repositories to trust beside HOME, whose trust stops at them. Only the first session can give these. */
  trusted?: string[];
  args?: string[];
  env?: Env;
}

const DUMMY_KEY = 'sk-ant-not-a-key-only-for-the-scripted-model';
const TITLE = 'Fix login redirect bug';

/** Like an editor started from the dock: a version manager's Node, and a global `nudge` beside it, are not here. */
export const CLIENT_PATH = '/usr/bin:/bin';

export const hasClaude = () => has('tmux', 'ps') && findClient('claude') !== undefined;

/** All that it starts ends with the test, before the HOME goes. In a concurrent test, pass the context's hook. */
export function claudeIn(home: Home, onFinished = onTestFinished) {
  const program = findClient('claude');
  if (!program) throw new Error('Claude Code has not been fetched. Run the tests with `npm test`.');
  const tmux = createTmux(home);
  const models: Model[] = [];
  let lastEnv: Env = {};
  const finished = new AbortController();
  onFinished(async () => {
    finished.abort();
    // The client's daemon, which runs its background sessions, outlives every terminal.
    if (existsSync(join(home.home, '.claude/jobs')))
      await home.exec(program, ['daemon', 'stop', '--any'], { env: lastEnv });
    await tmux.dispose();
    for (const model of models) model.close();
  });

  const prepare = async ({
    title = TITLE,
    cwd = home.project,
    trusted = [],
    args = [],
    env: extraEnv,
  }: StartOptions) => {
    const model = await startModel(title);
    models.push(model);
    const env: Env = { ...clientEnv(model), ...extraEnv };
    lastEnv = env;
    const moved = { ...home.env, ...env }.CLAUDE_CONFIG_DIR;
    mkdirSync(cwd, { recursive: true });
    skipFirstRun(join(moved ?? home.home, '.claude.json'), [home.home, ...trusted]);
    const flags = args.includes('--permission-mode') ? args : ['--permission-mode', 'default', ...args];
    return { model, env, cwd, flags, configFolder: moved ?? join(home.home, '.claude') };
  };

  return {
    tmux,
    program,
    /** The model, environment and flags for a client that something else starts. */
    prepare,
    /** Opens a session in a pane of its own, and resolves when it takes a prompt. */
    async start(options: StartOptions = {}): Promise<Session> {
      const { model, env, cwd, flags, configFolder } = await prepare(options);
      const pane = tmux.open([program, ...flags], { cwd, env });
      const session = driveSession({ pane, model, configFolder, log: home.log });
      await session.see(/^❯/m);
      await session.status('idle');
      return session;
    },
    /** Runs `claude -p` to its end. */
    async print(prompt: string, turns: Turn[], options: StartOptions = {}) {
      const { model, env, cwd, flags } = await prepare(options);
      model.script(...turns);
      const ending = { cancelSignal: finished.signal, killSignal: 'SIGKILL' };
      const result = await home.exec(program, ['-p', prompt, ...flags], { cwd, env, stdin: 'ignore', ...ending });
      return { model, exitCode: result.exitCode, stdout: result.stdout, stderr: result.stderr };
    },
    /** A shell command that needs permission, and then runs until it is released or the HOME is removed. */
    heldCommand() {
      const folder = mkdtempSync(join(home.root, 'held-'));
      const script = 'touch started; while [ -e started ] && [ ! -e released ]; do sleep 0.1; done';
      writeFileSync(join(folder, 'long-job'), `#!/bin/sh\ncd ${shellQuote(folder)} || exit\n${script}\n`, {
        mode: 0o755,
      });
      return {
        command: join(folder, 'long-job'),
        started: () => existsSync(join(folder, 'started')),
        release: () => writeFileSync(join(folder, 'released'), ''),
      };
    },
  };
}

export function clientEnv(model: Model): Env {
  return {
    PATH: CLIENT_PATH,
    SHELL: '/bin/bash',
    ANTHROPIC_API_KEY: DUMMY_KEY,
    ANTHROPIC_BASE_URL: model.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
    // A suggestion would take a scripted turn, and fill the prompt box.
    CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION: 'false',
  };
}

/** Answers the questions of a first start. Written once, since a running client keeps its own state in the file. */
function skipFirstRun(file: string, trusted: string[]): void {
  if (existsSync(file)) return;
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [DUMMY_KEY.slice(-20)] },
    projects: Object.fromEntries(trusted.map((folder) => [folder, { hasTrustDialogAccepted: true }])),
  };
  writeWithFolders(file, JSON.stringify(state));
}
