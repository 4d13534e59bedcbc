// The real Claude Code on another machine, in a terminal at the desk that holds `ssh -t` or `docker exec -it`.
import { mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { shellQuote } from '../../../src/system/shell-quote.ts';
import { claudeIn } from '../claude/index.ts';
import { driveSession } from '../claude/session.ts';
import { readOr } from '../home.ts';
import { until } from '../until.ts';

/** `remote` comes from `startSshd` or `startBareContainer`. `tmux` is the desk's, if the pane is to be in that one. */
export async function startClaudeOn(remote, { tmux = undefined, ...options } = {}, onFinished = onTestFinished) {
  const claude = claudeIn(remote.home, onFinished);
  const { model, env, cwd, flags, configFolder } = await claude.prepare(options);
  await remote.admit?.(Number(new URL(model.url).port));
  const script = join(mkdtempSync(join(remote.home.root, 'claude-')), 'start');
  const variables = Object.entries({ TERM: 'xterm-256color', ...env }).map(([name, value]) => `${name}=${value}`);
  const words = ['env', ...variables, realpathSync(claude.program), ...flags].map(shellQuote).join(' ');
  writeFileSync(script, `echo $$ >"$0.pid"\ncd ${shellQuote(cwd)} && exec ${words}\n`);
  const pane = (tmux ?? claude.tmux).open([...remote.terminal, '/bin/sh', script], { cwd });
  await until(() => readOr(`${script}.pid`));
  const session = driveSession({
    pane,
    model,
    configFolder,
    log: remote.home.log,
    pid: Number(readOr(`${script}.pid`)),
  });
  await session.see(/^❯/m);
  await session.status('idle');
  return session;
}
