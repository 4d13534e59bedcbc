import { describe, expect, test } from 'vitest';
import { hasClaude } from '../../rig/claude/index.ts';
import { bash, pause, text } from '../../rig/claude/turns.ts';
import { installed, reminder } from './installed.ts';

const QUESTION = 'Want me to commit this?';

describe.skipIf(!hasClaude())('a turn of the real Claude Code', () => {
  test('that ends on a question earns three reminders, and is then retired', async () => {
    const { claude, reschedule, spoken, hear, isPending } = await installed();
    const session = await claude.start();
    await session.begin([text('Let me look.'), bash('ls')], [text(QUESTION)]);
    await session.stopped();
    await session.logged('PostToolUse');
    expect(isPending(session.id())).toBe(true);

    // One threshold at a time, since a slow machine could miss two, and missed thresholds give a single reminder.
    reschedule(['1s', '70m', '80m']);
    await expect.poll(spoken).toHaveLength(1);
    reschedule(['1s', '2s', '80m']);
    await expect.poll(spoken).toHaveLength(2);
    reschedule(['1s', '2s', '3s']);
    await expect.poll(spoken).toHaveLength(3);

    await expect.poll(() => isPending(session.id())).toBe(false);
    expect(await hear(['1s', '2s', '3s', '4s'])).toEqual([reminder(QUESTION), reminder(QUESTION), reminder(QUESTION)]);
  });

  test('whose question is answered goes quiet before the model replies', async () => {
    const { claude, hear, isPending } = await installed();
    const session = await claude.start();
    await session.begin([text(QUESTION)]);
    await session.stopped();
    expect(isPending(session.id())).toBe(true);

    await session.send('Yes please');

    expect(isPending(session.id())).toBe(false);
    expect(await hear()).toEqual([]);
  });

  test('that follows an answer does not bring the old question back', async () => {
    const { claude, hear, isPending } = await installed();
    const session = await claude.start();
    await session.begin([text(QUESTION)]);
    await session.stopped();

    // With no text before the call, the transcript's last text is the question that was answered.
    await session.send('Yes please', [bash('ls')]);
    await session.logged('PostToolUse');
    expect(isPending(session.id())).toBe(false);
    session.model.script([text('Committed.')]);
    await session.stopped(2);

    expect(await hear()).toEqual([]);
  });

  test('that simply finishes says nothing', async () => {
    const { claude, hear, isPending } = await installed();
    const session = await claude.start();
    await session.begin([text('Let me look.'), bash('ls')], [text('The redirect is fixed and all tests pass.')]);
    await session.stopped();
    await session.logged('PostToolUse');

    expect(isPending(session.id())).toBe(false);
    expect(await hear()).toEqual([]);
  });

  test('that is interrupted with Esc says nothing, though it had left a note on the way', async () => {
    const { claude, hear, isPending } = await installed();
    const session = await claude.start();
    const writing = pause();
    await session.begin([bash(`nudge note '${QUESTION}'`)], [writing]);
    await session.logged('PostToolUse');
    await session.until('the second turn', () => writing.reached);
    expect(isPending(session.id())).toBe(true);

    session.pane.press('Escape');
    await session.status('idle');

    expect(await hear()).toEqual([]);
  });
});
