import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLIENT_PATH, hasClaude } from '../../rig/claude/index.ts';
import { bash, text } from '../../rig/claude/turns.ts';
import { readOr } from '../../rig/home.ts';
import { installed, reminder } from './installed.ts';

describe.skipIf(!hasClaude())('a note from the real Claude Code', () => {
  test('needs no permission and no nudge on PATH, and lands in its own one of two sessions', async () => {
    const { home, claude, hear } = await installed();
    const lookup = await home.exec('/bin/sh', ['-c', 'command -v nudge'], { env: { PATH: CLIENT_PATH } });
    expect(lookup.stdout).toBe('');
    const writer = await claude.start({ title: 'Migrate the orders table' });
    // Started last and in the same folder, so it is the one that current-session-id names.
    const other = await claude.start();
    await other.begin([text('Want me to commit this?')]);
    await other.stopped();
    expect(readOr(home.paths.currentSessionFile).trim()).toBe(other.id());

    await writer.begin([bash("nudge note 'May I drop the old column?'")], [text('It is ready. Shall I go ahead?')]);
    await writer.stopped();
    await writer.logged('PostToolUse');

    expect(writer.events('PermissionRequest')).toEqual([]);
    const lines = await hear();
    expect(lines).toHaveLength(2);
    expect(lines).toContainEqual(reminder('May I drop the old column?', 'Migrate the orders table'));
    expect(lines).toContainEqual(reminder('Want me to commit this?'));
  });

  test('is dropped when the turn then ends with nothing to ask', async () => {
    const { home, claude, hear } = await installed();
    const session = await claude.start();
    await session.begin([bash("nudge note 'May I drop the old column?'")]);
    await session.logged('PostToolUse');
    expect(readOr(join(home.paths.nudges, session.id()))).toContain('May I drop the old column?');

    session.model.script([text('The column was already gone. All done.')]);
    await session.stopped();

    expect(await hear()).toEqual([]);
  });

  test('can be written with the original cat snippet', async () => {
    const { claude, hear } = await installed();
    const session = await claude.start();
    const snippet = [
      'SID=$(cat ~/.claude/current-session-id 2>/dev/null)',
      "cat > ~/.claude/nudges/$SID << 'EOF'",
      'The migration needs your go-ahead.',
      'EOF',
    ].join('\n');
    await session.begin([bash(snippet)], [text('It is ready. Shall I go ahead?')]);
    // The client asks before any write under ~/.claude.
    await session.choose('Enter');
    await session.stopped();
    await session.logged('PostToolUse');

    expect(await hear()).toEqual([reminder('The migration needs your go-ahead.')]);
  });

  test('survives the end of its own dialog while the shell has emptied the file and not yet written it', async () => {
    const { claude, hear } = await installed();
    const job = claude.heldCommand();
    const session = await claude.start();
    const slowWrite = `{ ${job.command}; echo 'The migration is ready.'; } > ~/.claude/nudges/${session.id()}`;
    await session.begin([bash(slowWrite)], [text('Shall I go ahead?')]);
    await session.logged('PermissionRequest');
    await session.choose('Enter');
    await session.until('the command to start', job.started);
    await session.until('the dialog to be cleared', () =>
      session.events('review').some(({ outcome }) => outcome.startsWith('cleared')),
    );

    job.release();
    await session.stopped();
    await session.logged('PostToolUse');

    expect(await hear()).toEqual([reminder('The migration is ready.')]);
  });

  test.each([
    ['is explained to the model when the session starts', {}, true],
    ['is not explained when notes.reminder is off', { notes: { reminder: false } }, false],
  ])('%s', async (_, config, explained) => {
    const { claude } = await installed(config);
    const session = await claude.start();
    await session.send('Hello there');
    await session.logged('SessionStart');

    expect(JSON.stringify(session.model.requests).includes('nudge note')).toBe(explained);
  });
});
