import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readSession } from '../../../src/store/store.ts';
import { CLIENT_PATH, hasClaude } from '../../rig/claude/index.ts';
import { bash, text } from '../../rig/claude/turns.ts';
import { hasCodex } from '../../rig/codex/index.ts';
import * as codexTurns from '../../rig/codex/turns.ts';
import { readOr } from '../../rig/home.ts';
import { lastResult } from './calls.ts';
import { installed, installedWithCodex, reminder } from './installed.ts';
import { hasSandbox, sandboxed } from './sandboxed.ts';

const NOTE = "nudge note 'Plug in the key.'";
const NO_SIGNAL = 'The key is in the top drawer.';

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

  test("stands after a message with no signal, if it was the turn's last call", async () => {
    const { claude, hear, isPending } = await installed();
    const session = await claude.start();
    await session.begin([bash(NOTE)], [bash('ls')], [text(NO_SIGNAL)]);
    await session.stopped();
    await session.logged('PostToolUse', 2);
    expect(isPending(session.id())).toBe(false);

    await session.converse('Go on', [bash(NOTE)], [text(NO_SIGNAL)]);
    await session.logged('PostToolUse', 3);

    expect(await hear()).toEqual([reminder('Plug in the key.')]);
  });

  test("that went to the last session's file ends up with its writer, who is greeted once", async () => {
    const { home, claude, hear, isPending } = await installed();
    const writer = await claude.start({ title: 'Sign the release' });
    const other = await claude.start();
    await other.begin([text('Want me to commit this?')]);
    await other.stopped();
    const { waits } = readSession(home.paths, other.id());

    const words = 'Hey Sam, over here on the signing work. Plug in the key.';
    await writer.begin(
      [bash(`echo '${words}' > ~/.claude/nudges/$(cat ~/.claude/current-session-id)`)],
      [text(NO_SIGNAL)],
    );
    await writer.choose('Enter');
    await writer.stopped();
    await writer.logged('PostToolUse');

    expect(readSession(home.paths, other.id()).waits).toEqual(waits);
    const lines = await hear();
    expect(lines).toHaveLength(2);
    expect(lines).toContainEqual(reminder('Plug in the key.', 'Sign the release'));
    expect(lines).toContainEqual(reminder('Want me to commit this?'));

    await writer.converse('It is in', [text('All done.')]);
    expect([isPending(writer.id()), isPending(other.id())]).toEqual([false, true]);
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

describe.skipIf(!hasSandbox())("in the real Claude Code's sandbox", () => {
  test('a note gets through, a lookalike does not, and `nudge ask` says what to do', async () => {
    const { session, hear, isPending } = await sandboxed();
    await session.begin([bash("nudge ask 'Which port?'")], [text('I could not ask.')]);
    await session.stopped();
    expect(lastResult(session.model)).toMatch(/may not write.*Claude Code's sandbox/);

    await session.converse('Go on', [bash(`${NOTE} 2>&1 | sed s/key/cable/`)], [text(NO_SIGNAL)]);
    await session.logged('PostToolUse');
    expect(lastResult(session.model)).toMatch(/nudge-note .* Plug in the cable/);
    expect(isPending(session.id())).toBe(false);

    await session.converse('Once more', [bash(`${NOTE} >/dev/null`)], [text(NO_SIGNAL)]);
    await session.logged('PostToolUse', 2);
    expect(await hear()).toEqual([reminder('Plug in the key.')]);
  });
});

test.skipIf(!hasCodex())("a note from the real Codex's sandbox stands if it was the turn's last call", async () => {
  const { home, codex, hear } = await installedWithCodex();
  const session = await codex.start();
  await session.begin([codexTurns.shell(`${home.paths.bin}/${NOTE}`)], [codexTurns.text(NO_SIGNAL)]);
  await session.stopped();
  await session.logged('PostToolUse');

  expect(await hear()).toEqual([expect.stringMatching(/ session\. Plug in the key\.$/)]);
});
