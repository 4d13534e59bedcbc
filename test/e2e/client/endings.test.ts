import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasClaude } from '../../rig/claude/index.ts';
import { bash, pause, text } from '../../rig/claude/turns.ts';
import { installed } from './installed.ts';

const QUESTION = 'Want me to commit this?';

async function atQuestion() {
  const nudge = await installed();
  const session = await nudge.claude.start();
  await session.begin([text(QUESTION)]);
  await session.stopped();
  expect(nudge.isPending(session.id())).toBe(true);
  return { ...nudge, session, id: session.id() };
}

describe.skipIf(!hasClaude())('the real Claude Code', () => {
  test('run with -p leaves nothing, though it is refused a tool and ends on a question', async () => {
    const { home, claude, hear, filesOf } = await installed();
    const id = crypto.randomUUID();
    const writing = pause();
    const turns = [[bash('git push')], [writing, text(QUESTION)]];

    const running = claude.print('Fix the redirect', turns, { args: ['--session-id', id] });
    // Looked at mid-run, since the end of any session clears its files.
    await expect.poll(() => writing.reached).toBe(true);
    expect(filesOf(id)).toEqual([]);
    writing.release();
    const run = await running;

    expect(run).toMatchObject({ exitCode: 0, stdout: QUESTION });
    expect(JSON.stringify(run.model.requests)).not.toContain('nudge note');
    expect(JSON.stringify(home.log())).not.toContain(QUESTION);
    expect(existsSync(home.paths.currentSessionFile)).toBe(false);
    expect(await hear()).toEqual([]);
  });

  test('killed with a question standing is not spoken for, and its files go', async () => {
    const { session, id, hear, filesOf } = await atQuestion();

    await session.kill();

    expect(await hear()).toEqual([]);
    await expect.poll(() => filesOf(id)).toEqual([]);
  });

  test('left with /exit takes its question with it', async () => {
    const { session, id, hear, filesOf } = await atQuestion();

    await session.enter('/exit');

    await expect.poll(() => filesOf(id)).toEqual([]);
    expect(await hear()).toEqual([]);
  });
});
