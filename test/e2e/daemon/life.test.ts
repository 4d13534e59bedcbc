import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pretendSession } from '../../rig/events.ts';
import { readOr } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';
import { backdate, drain, hear, heard } from './listen.ts';

function inHome(name, run, options = {}) {
  test.concurrent(name, ({ onTestFinished }) => {
    const home = scratchHome(options, onTestFinished);
    home.configure();
    return run(home);
  });
}

const status = async (home) => JSON.parse((await home.nudge(['daemon', 'status', '--json'])).stdout);
const starts = (home) => home.log().filter(({ outcome }) => outcome.startsWith('started'));

inHome('any hook restarts a killed daemon, which carries on where it was', async (home) => {
  const session = pretendSession(home);
  await session.stop('Commit it?');
  backdate(home, session.id, 5);
  await hear(home, 'Commit it?');
  process.kill(home.daemonPid(), 'SIGKILL');
  await until(() => !home.daemonPid());

  await session.toolEnded('Bash', { command: 'ls' }, { agent_id: 'helper' });
  await drain(home);
  backdate(home, session.id, 10);
  await hear(home, 'Commit it?', 2);
  expect(heard(home, 'Commit it?').map((line) => Number.parseInt(line, 10))).toEqual([5, 10]);
});

inHome('after `daemon stop` no hook restarts it, and `daemon start` speaks what came meanwhile', async (home) => {
  const session = pretendSession(home);
  await session.start();
  expect((await home.nudge(['daemon', 'stop'])).stdout).toContain('has stopped');
  await session.start();
  await session.stop('Commit it?');
  expect(home.daemonPid()).toBeUndefined();
  expect((await home.nudge(['daemon', 'status'])).exitCode).toBe(1);
  expect(await status(home)).toMatchObject({ running: false, pid: null, stopped: true });

  backdate(home, session.id, 12);
  await home.nudge(['daemon', 'start']);
  expect(await status(home)).toMatchObject({ running: true, pid: home.daemonPid(), stopped: false });
  expect(await hear(home, 'Commit it?')).toMatch(/^1[23]-minute/);
});

inHome("ten hooks at once start one daemon, which outlives a hang-up of the hooks' process group", async (home) => {
  const session = pretendSession(home);
  writeFileSync(join(home.project, 'payload'), JSON.stringify(session.payload('SessionStart')));
  const script = 'for n in 0 1 2 3 4 5 6 7 8 9; do "$0" claude < payload & done; wait; echo ready; exec cat';
  const group = home.exec('/bin/sh', ['-c', script, home.paths.launcher], { env: session.env, detached: true });
  await once(group.stdout, 'data');
  const pid = home.daemonPid();
  process.kill(-group.pid, 'SIGHUP');
  expect((await group).signal).toBe('SIGHUP');

  await drain(home);
  expect(starts(home).map(({ outcome }) => outcome)).toEqual([`started, pid ${pid}`]);
  expect(home.log().filter(({ event }) => event === 'SessionStart')).toHaveLength(10);
});

inHome("neither the daemon nor any file keeps the hook's secrets", async (home) => {
  const session = pretendSession(home, { env: { ANTHROPIC_API_KEY: 'swordfish', ANY_OTHER: 'swordfish' } });
  await session.send('UserPromptSubmit', { prompt: 'Log in with swordfish' });
  await session.permission('Bash', { command: 'login --password swordfish halibut' });
  await drain(home);
  const pid = home.daemonPid();
  const environment =
    process.platform === 'linux' ? readFileSync(`/proc/${pid}/environ`) : execFileSync('/bin/ps', ['eww', `${pid}`]);
  expect(`${environment}`).toContain(`HOME=${home.home}`);
  expect(`${environment}`).not.toContain('swordfish');
  const files = readdirSync(home.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const holding = (word) => files.filter(({ parentPath, name }) => readOr(join(parentPath, name)).includes(word));
  expect(holding('swordfish')).toEqual([]);
  // The rest of a command is there to be read while it waits, and is never logged.
  expect(holding('halibut').map(({ parentPath }) => parentPath)).toEqual([home.paths.records]);
  expect(statSync(home.paths.socket).mode & 0o077).toBe(0);
});

inHome(
  'a HOME too long for a socket path works',
  async (home) => {
    expect(Buffer.byteLength(home.paths.socket)).toBeGreaterThan(108);
    await pretendSession(home).start();
    await drain(home);
    expect(await status(home)).toMatchObject({ running: true, pid: home.daemonPid() });
    await home.nudge(['daemon', 'stop']);
    expect(home.daemonPid()).toBeUndefined();
  },
  { name: `Jo O'Neil é ${'long'.repeat(30)}` },
);

inHome('`daemon run` stays in the foreground, and a second one is refused', async (home) => {
  const running = home.nudge(['daemon', 'run']);
  await drain(home);
  expect(await home.nudge(['daemon', 'run'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('already running'),
  });
  expect((await status(home)).pid).toBe(running.pid);
  running.kill('SIGINT');
  expect(await running).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Sentinel') });
});

inHome('hooks work while the daemon is frozen, and `daemon stop` ends it', async (home) => {
  await home.nudge(['daemon', 'start']);
  process.kill(home.daemonPid(), 'SIGSTOP');
  const session = pretendSession(home);
  await session.stop('Commit it?');
  expect(session.nudge()).toBe('Commit it?');
  expect((await home.nudge(['daemon', 'stop'])).exitCode).toBe(0);
  expect(home.daemonPid()).toBeUndefined();
});
