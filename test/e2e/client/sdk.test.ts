import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasClaude } from '../../rig/claude/index.ts';
import { bash, text } from '../../rig/claude/turns.ts';
import { panelOf } from '../../rig/panel.ts';
import { until } from '../../rig/until.ts';
import { installed } from './installed.ts';

const ATTENDED = { sdk: { attended: true } };
const STREAMED = ['--output-format', 'stream-json', '--verbose', '--input-format', 'stream-json'];
const QUESTION = [text('Want me to commit this?')];
const WRITE = [bash('touch made-by-the-agent')];

/** Runs the client as the Agent SDK does, and sends it one message. `got` waits for a line of its output. */
async function host({ home, claude }, entrypoint, turns, args = []) {
  const { model, env, cwd, flags } = await claude.prepare({ args, env: { CLAUDE_CODE_ENTRYPOINT: entrypoint } });
  model.script(...turns);
  const client = home.exec(claude.program, [...STREAMED, ...flags], { cwd, env });
  onTestFinished(async () => {
    client.kill('SIGKILL');
    await client;
  });
  const lines = [];
  createInterface(client.stdout).on('line', (line) => lines.push(JSON.parse(line)));
  client.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content: 'Tidy up' } })}\n`);
  return { got: (type) => until(() => lines.find((line) => line.type === type)) };
}

describe.skipIf(!hasClaude())('the real Claude Code under an SDK host', () => {
  test('is silent by default', async () => {
    const nudge = await installed();
    const { session_id: id } = await (await host(nudge, 'sdk-ts', [QUESTION])).got('result');
    expect([await nudge.hear(), nudge.filesOf(id)]).toEqual([[], []]);
  });

  test('earns a reminder where it counts as attended, and neither its dialog nor its result is held', async () => {
    const nudge = await installed(ATTENDED);
    const { session_id: id, permission_denials } = await (await host(nudge, 'sdk-py', [WRITE, QUESTION])).got('result');
    expect(permission_denials).toHaveLength(1);
    await until(() => nudge.isPending(id));
    expect(await nudge.hear()).toEqual([expect.stringContaining('Want me to commit this?')]);
    expect(nudge.home.log().filter(({ event }) => event === 'prompt')).toEqual([]);
  });

  test('has a dialog that its host shows answered in the panel', async () => {
    const nudge = await installed(ATTENDED);
    const panel = await panelOf(nudge.home);
    const { got } = await host(nudge, 'sdk-ts', [WRITE, [text('Done.')]], ['--permission-prompt-tool', 'stdio']);
    await got('control_request');
    const prompt = await panel.prompt();
    expect(await nudge.hear()).toEqual([expect.stringContaining('wants to run touch')]);
    expect(await panel.answer(prompt, { type: 'allow', scope: 'once' })).toBeUndefined();
    expect(await got('result')).toMatchObject({ result: 'Done.', permission_denials: [] });
  });

  test('leaves `claude -p` silent, even one that has inherited the entry point of the host', async () => {
    const { home, claude } = await installed(ATTENDED);
    for (const env of [{}, { CLAUDE_CODE_ENTRYPOINT: 'sdk-ts' }])
      expect(await claude.print('Tidy up', [WRITE, QUESTION], { env })).toMatchObject({ exitCode: 0 });
    expect(home.log().filter(({ session }) => session)).toEqual([]);
  });
});
