// One set of tests for a host, wherever it runs. Its sessions' events come through the built hook.
import { randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { HOUR, MINUTE } from '../../../src/core/duration.ts';
import { installLauncher } from '../../../src/install/launcher.ts';
import { connectHost } from '../../../src/link/connect.ts';
import { readSession } from '../../../src/store/store.ts';
import { decisionOf, pretendSession } from '../../rig/events.ts';
import { dist, writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';
import { startBareHost } from './bare-host.ts';

const SHIFT_MS = -7 * HOUR;
const PUSH = { command: 'git push' };
const ALLOW = { type: 'allow', scope: 'once' };
const folder = mkdtempSync(join(tmpdir(), 'nudge-host-'));
const program = join(folder, 'serve.mjs');

beforeAll(async () => {
  const js =
    "import { createRequire as __require__ } from 'node:module'; const require = __require__(import.meta.url);";
  const options = { bundle: true, platform: 'node', format: 'esm', mainFields: ['module', 'main'], banner: { js } };
  await build({ ...options, entryPoints: [join(import.meta.dirname, 'serve.ts')], outfile: program });
});
afterAll(() => rmSync(folder, { recursive: true }));

async function inProcess(home) {
  const quiet = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => quiet.mockRestore());
  const { host, close } = await startBareHost(home.paths);
  home.onDispose(close);
  return { host };
}

/** The host and the hooks of this HOME all run in a Node whose clock is shifted. */
async function overPipe(home) {
  const shift = join(home.root, 'shift.cjs');
  writeWithFolders(shift, `const { now } = Date; Date.now = () => now() + ${SHIFT_MS};`);
  const node = home.stub('shifted-node', `exec '${process.execPath}' --require '${shift}' "$@"`);
  home.installLauncher = () => installLauncher(home.paths, { node, dist: dist() });
  const child = home.exec(node, [program], { buffer: false });
  const cut = () => child.stdin.end() && child;
  home.onDispose(cut);
  const host = connectHost({ input: child.stdout, output: child.stdin });
  await host.ready;
  return { host, cut };
}

async function withHost(start) {
  const home = scratchHome();
  home.configure();
  // No hook starts a daemon of its own.
  writeWithFolders(home.paths.stoppedFile, '');
  const { host, cut } = await start(home);
  const session = pretendSession(home);
  const views = new Map();
  host.watch((id, view) => views.set(id, view));
  const view = () => views.get(session.id);
  const send = (command) => host.send(session.id, command);
  return {
    ...{ home, host, cut, session, view, send },
    record: (event) => send({ do: 'record', event }),
    answer: (prompt, answer) => send({ do: 'answer', prompt: prompt.id, answer }),
    prompt: () => until(() => view()?.prompts[0]),
  };
}

describe.for([
  ['in this process', inProcess],
  ['over a pipe, with a clock that is seven hours behind', overPipe],
])('a host %s', ([, start]) => {
  test("tells of a wait in the desk's own time, gives a late watcher all that it has, and tells of the end", async () => {
    const { host, session, view } = await withHost(start);
    const before = Date.now();
    await session.stop('Want me to commit this?');
    const [wait] = await until(() => view()?.waits);
    expect(view()).toMatchObject({ state: 'waiting', name: 'project', agent: { name: 'Claude' } });
    expect(wait).toMatchObject({ kind: 'question', text: 'Want me to commit this?', standing: 'blocking' });
    for (const time of [wait.at, wait.reminders.since, view().prompts[0].since])
      expect(Math.abs(time - before)).toBeLessThan(HOUR);

    const late = vi.fn();
    host.watch(late);
    expect(late).toHaveBeenCalledExactlyOnceWith(session.id, view());
    await session.end();
    await until(() => view() === undefined);
  });

  test('counts a reminder once, and takes a snooze as a duration', async () => {
    const { home, session, view, record } = await withHost(start);
    await session.stop('Want me to commit this?');
    const [{ id: wait, reminders: from }] = await until(() => view()?.waits);
    const reminded = { type: 'reminded', wait, from, passed: 1 };
    expect([await record(reminded), await record(reminded)]).toEqual([
      { ok: true },
      { ok: false, reason: expect.any(String) },
    ]);
    expect([view().waits[0].reminders.given, session.files().given]).toEqual([1, '1\n']);

    await record({ type: 'snoozed', forMs: 2 * HOUR, thresholds: 3 });
    expect(Math.abs(view().snoozedUntil - Date.now() - 2 * HOUR)).toBeLessThan(30 * MINUTE);
    expect(await record({ ...reminded, from: view().waits[0].reminders })).toMatchObject({
      reason: expect.stringContaining('snoozed'),
    });
    expect(await record({ type: 'renamed', name: 'x'.repeat(61) })).toMatchObject({
      reason: expect.stringContaining('too long'),
    });
    await record({ type: 'renamed', name: 'Till' });
    expect([view().name, readSession(home.paths, session.id).name.label]).toEqual(['Till', 'Till']);
  });

  test('takes an answer to its hook, and has recorded it by the time that it says so', async () => {
    const { session, view, prompt, answer } = await withHost(start);
    const input = { expiresAt: 5, since: 6 };
    const hook = session.holdPermission('mcp__shop__sell', input);
    const shown = await prompt();
    expect(shown.request.detail.input, "the agent's own numbers are no clock times").toEqual(input);
    expect(await answer(shown, ALLOW)).toEqual({ ok: true });
    expect([view().waits, view().prompts, session.nudge()]).toEqual([[], [], undefined]);
    expect(await decisionOf(hook)).toEqual({ behavior: 'allow' });
    expect(await answer(shown, ALLOW)).toMatchObject({ reason: expect.stringContaining('no longer open') });
  });

  test('does not count an answer that its hook never confirms', async () => {
    const { home, session, view, prompt, answer, send } = await withHost(start);
    const asking = { agent_id: 'helper' };
    const hook = session.holdPermission('Bash', PUSH, asking);
    const [about] = await until(() => view()?.leases.length && view().leases);
    await send({ do: 'keep-holding', about, forMs: HOUR });
    const { holderPid } = readSession(home.paths, session.id).waits[0].phase;
    const shown = await prompt();
    process.kill(holderPid, 'SIGSTOP');
    const receipt = answer(shown, { type: 'allow', scope: 'session' });
    expect(await answer(shown, ALLOW), 'a second answer meanwhile').toMatchObject({ ok: false });
    process.kill(holderPid, 'SIGKILL');
    expect(await receipt).toMatchObject({ reason: expect.stringContaining('did not take the answer') });
    expect([(await hook).stdout, view().state]).toEqual(['', 'waiting']);
    expect((await session.holdPermission('Bash', PUSH, asking)).stdout, 'no allowance came of it').toBe('');
  });

  test('lets a hook block its session only for as long as its lease', async () => {
    const { session, view, prompt, send } = await withHost(start);
    const hook = session.holdPermission('Bash', PUSH, { agent_id: 'helper' });
    const [about] = await until(() => view()?.leases.length && view().leases);
    expect(view().prompts).toEqual([]);
    await send({ do: 'keep-holding', about, forMs: HOUR });
    await prompt();
    await send({ do: 'keep-holding', about, forMs: 1 });
    expect((await hook).stdout).toBe('');
    await until(() => view().leases.length + view().prompts.length === 0);
    expect(view().state).toBe('waiting');
  });

  test('refuses a reply that it cannot deliver, and reads the conversation only when that has changed', async () => {
    const { host, session, view, send } = await withHost(start);
    await session.prompt('Fix it');
    await until(view);
    expect(await send({ do: 'reply', text: 'Yes' })).toMatchObject({
      reason: expect.stringContaining('It is working'),
    });
    expect(await host.trace(session.id, randomUUID())).toMatchObject({ is: 'not-sent' });
    const { items, version } = await host.conversation(session.id);
    expect([items.map(({ text }) => text), await host.conversation(session.id, version)]).toEqual([
      ['Fix it'],
      undefined,
    ]);
    await expect(host.conversation('other')).rejects.toBeDefined();

    session.append({
      type: 'assistant',
      message: { role: 'assistant', content: [{ type: 'tool_use', id: 't', name: 'Bash', input: {} }] },
    });
    host.attend(true);
    await until(() => view().tool === 'Bash');
  });
});

test("over a pipe, a session's pids and variables stay behind, and a cut pipe ends its views and refuses an answer", async () => {
  const { session, view, prompt, answer, cut } = await withHost(overPipe);
  const hook = session.holdPermission('Bash', PUSH);
  const shown = await prompt();
  expect(view().place).toEqual({ env: {} });
  await cut();
  await until(() => view() === undefined);
  expect(await answer(shown, ALLOW)).toMatchObject({ reason: expect.stringContaining('down') });
  expect((await hook).stdout).toBe('');
});
