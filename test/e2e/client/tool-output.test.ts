// The real clients' calls, opened in the panel's conversation.
import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasBrowser, openPage } from '../../rig/browser.ts';
import { hasClaude } from '../../rig/claude/index.ts';
import { bash, text, tool } from '../../rig/claude/turns.ts';
import { hasCodex } from '../../rig/codex/index.ts';
import * as codexTurn from '../../rig/codex/turns.ts';
import { panelOf } from '../../rig/panel.ts';
import { installed, installedWithCodex } from './installed.ts';

const FAILING = "printf '\\033[31m%s\\033[0m\\n' red; exit 3";
/** More than either client gives its model, and less than the 64 KB that Codex records. */
const LONG = 'seq 1 12000';
const NUMBERS = Array.from({ length: 12_000 }, (_, index) => index + 1).join('\n');
const QUESTION = `Start.\n\n${'A long report.\n\n'.repeat(1500)}Want me to commit this?`;
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

/** Once the question's card is there, opens each call and gives its outcome and its output. */
async function outputsIn(home) {
  const panel = await panelOf(home);
  const { session, request } = await panel.prompt(({ request }) => request.kind === 'message');
  expect(request.text).toBe(QUESTION);
  const page = await openPage(panel.url.replace('#', `?session=${session}#`));
  const log = page.getByRole('log');
  await log.getByText('Want me to commit this?').waitFor();
  const outputs = [];
  for (const call of await log.locator('.call').all()) {
    await call.locator('summary').click();
    const output = await call.getByRole('figure', { name: 'Output' }).textContent();
    outputs.push([await call.getAttribute('data-outcome'), output.trim()]);
  }
  return outputs;
}

describe.skipIf(!hasBrowser())('a call opens to its output', () => {
  test.skipIf(!hasClaude())('in the real Claude Code', async () => {
    const { home, claude } = await installed();
    const image = `${home.project}/chart.png`;
    writeFileSync(image, PIXEL, 'base64');
    const session = await claude.start({ args: ['--allowedTools', 'Bash'] });
    await session.begin([bash(FAILING)], [bash(LONG)], [tool('Read', { file_path: image })], [text(QUESTION)]);
    expect(await outputsIn(home)).toEqual([
      ['failed', 'Exit code 3\nred'],
      ['done', NUMBERS],
      ['done', '(Not shown: image)'],
    ]);
  });

  test.skipIf(!hasCodex())('in the real Codex', async () => {
    const { home, codex } = await installedWithCodex();
    const session = await codex.start();
    await session.begin([codexTurn.shell(FAILING)], [codexTurn.shell(LONG)], [codexTurn.text(QUESTION)]);
    expect(await outputsIn(home)).toEqual([
      ['failed', `$ ${FAILING}\nred\n(Exit code 3)`],
      ['done', `$ ${LONG}\n${NUMBERS}`],
    ]);
  });
});
