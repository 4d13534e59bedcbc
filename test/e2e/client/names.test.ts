import { expect, test } from 'vitest';
import { hasClaude } from '../../rig/claude/index.ts';
import { text } from '../../rig/claude/turns.ts';
import { installed, reminder } from './installed.ts';

test.skipIf(!hasClaude())('two sessions of the real Claude Code whose titles begin alike are told apart', async () => {
  const { home, claude, hear } = await installed();
  const cast = [
    { title: 'Add retry logic to billing', question: 'Should I retry refunds too?' },
    { title: 'Add retry logic to search', question: 'Want me to commit this?' },
  ];
  for (const { title, question } of cast) {
    const session = await claude.start({ title });
    await session.begin([text(question)]);
    await session.stopped();
  }

  expect(await hear()).toEqual(expect.arrayContaining(cast.map(({ title, question }) => reminder(question, title))));
  const { stdout } = await home.nudge(['status']);
  for (const { title } of cast) expect(stdout).toContain(`${title} · project (`);
  expect((await home.nudge(['status', '--short'])).stdout).toMatch(/^Add retry billing \d/);
  expect((await home.nudge(['match', '--session', 'billing'])).stdout).toBe('WAIT:Should I retry refunds too?');
});
