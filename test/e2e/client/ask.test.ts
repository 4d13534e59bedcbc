import { describe, expect, test } from 'vitest';
import { hasClaude } from '../../rig/claude/index.ts';
import { bash, text, tool } from '../../rig/claude/turns.ts';
import { panelOf } from '../../rig/panel.ts';
import { installed, reminder } from './installed.ts';

describe.skipIf(!hasClaude())('nudge ask from the real Claude Code', () => {
  test('needs no permission, is spoken and brings the answer back, while nudge panel still needs one', async () => {
    const { home, claude, hear } = await installed();
    await home.nudge(['setup', '--yes', '--ask']);
    const panel = await panelOf(home);
    const session = await claude.start();
    await session.begin(
      [tool('Skill', { skill: 'nudge-ask' })],
      [bash("nudge ask 'Which region should I use?'", { timeout: 330_000 })],
      [bash("nudge-ask 'And which size?'")],
      [text('Next, the address.'), bash('nudge ask --help && nudge panel --url')],
    );

    const first = await panel.prompt();
    expect(first).toMatchObject({ session: session.id(), request: { question: 'Which region should I use?' } });
    expect(session.model.heard()).toContain('Silence is not consent');
    expect(await hear()).toEqual([reminder('Which region should I use?')]);
    await panel.answer(first, { type: 'text', text: 'Frankfurt, please' });

    const second = await panel.prompt(({ request }) => request.question === 'And which size?');
    expect(session.model.heard()).toContain('Frankfurt, please');
    expect(session.events('PermissionRequest')).toEqual([]);
    await panel.answer(second, { type: 'dismiss' });

    await session.dialog();
    await session.see('nudge panel --url');
    expect(session.model.heard()).toContain('Exit code 130');
    expect(session.model.heard()).not.toContain(new URL(panel.url).hash);
  });
});
