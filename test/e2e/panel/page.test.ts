import { describe, expect, test } from 'vitest';
import { codexInput } from '../../../src/agents/codex/input.ts';
import { hasBrowser } from '../../rig/browser.ts';
import { command, message, permission, prompt, sessions, usePanel } from './page-rig.ts';

describe.skipIf(!hasBrowser())('the panel page', () => {
  const open = usePanel();

  test('heads a patch by what it does', async () => {
    const detail = { type: 'patch', files: ['a.txt'], patch: '*** Delete File: a.txt' };
    const { page } = await open({ prompts: [permission('1', detail, { tool: 'apply_patch' })] });
    expect(await page.getByRole('article').innerText()).toContain('checkout wants to edit files');
  });

  test('answers a permission in each way, and shows a rule before it is written', async () => {
    const always = [
      { label: 'Always this', rules: ['Bash(npm test)'], file: '/shop/local.json' },
      { label: 'Always npm', rules: ['Bash(npm *)'], file: '/shop/settings.json' },
    ];
    const prompts = ['1', '2', '3', '4'].map((id) =>
      command(id, `npm test ${id}`, { always, forSession: 'Allow for this session' }),
    );
    const { page, button, field, answers } = await open({ prompts });
    await page.getByText('3 more').waitFor();
    expect(await page.title()).toBe('(4) Nudge');
    expect(await page.getByRole('article').innerText()).toMatch(/checkout wants to use Bash\s+blue window/);
    await button('Allow').click();
    await page.getByText('npm test 2').waitFor();
    await button('Allow for this session').click();
    await page.getByText('npm test 3').waitFor();
    await page.locator('.always', { hasText: 'Adds Bash(npm *) to /shop/settings.json' }).getByRole('button').click();
    await page.getByText('npm test 4').waitFor();
    await field('Reason').fill('Too slow');
    await button('Deny').click();
    await page.getByText('Nothing to answer here').waitFor();
    expect(answers()).toEqual([
      ['1', { type: 'allow', scope: 'once' }],
      ['2', { type: 'allow', scope: 'session' }],
      ['3', { type: 'always', index: 1 }],
      ['4', { type: 'deny', reason: 'Too slow' }],
    ]);
    expect(await page.getByText('Not sent to').count()).toBe(0);
  });

  test('approves nothing on a click that was already on its way, or on Enter', async () => {
    const { page, set, button, answers } = await open({});
    await page.getByText('Nothing to answer here').waitFor();
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
    set({ prompts: [command('2', 'rm -r build')] });
    await page.getByText('rm -r build').waitFor();
    await page.clock.runFor(599);
    const { x, y } = await button('Allow').boundingBox();
    await page.mouse.click(x + 10, y + 10);
    expect(await button('Allow').isDisabled()).toBe(true);
    await page.clock.runFor(1);
    await button('Allow').press('Enter');
    await button('Dismiss').press('Enter');
    await expect.poll(answers).toEqual([['2', { type: 'dismiss' }]]);
  });

  test('shows a call whole, with its hidden characters', async () => {
    const { page, replace } = await open({ prompts: [command('1', `ls \u202e\u200b\r\n${'true\n'.repeat(80)}last`)] });
    await page.getByText('More below').waitFor();
    expect(await page.getByLabel('Command').innerText()).toMatch(/^ls U\+202E U\+200B U\+000D\n(true\n){80}last$/);

    const changes = [{ before: 'same\nold\n', after: 'same\nnew\u00a0\n', everywhere: true }];
    await replace(permission('2', { type: 'edit', file: 'a\u2066.ts', changes }));
    await page.getByText('Replaces every occurrence').waitFor();
    expect(await page.locator('.file, .removed, .added').allTextContents()).toEqual([
      'aU+2066.ts',
      '-old',
      '+newU+00A0',
    ]);

    const lines = (word) => Array.from({ length: 3000 }, (_, index) => `${word} ${index}`).join('\n');
    await replace(permission('3', { type: 'edit', file: 'big', changes: [{ before: lines('a'), after: lines('b') }] }));
    await expect.poll(() => page.locator('.removed, .added').count()).toBe(6000);

    await replace(permission('4', { type: 'input', input: { to: 'x\u{e0041}' } }));
    expect(await page.getByLabel('Input').innerText()).toContain('"to": "xU+E0041"');
  });

  test('answers every question of a choice, and a plan in both ways', async () => {
    const options = [{ label: 'One' }, { label: 'Two' }];
    const questions = [
      { text: 'Which?', options, multiple: false },
      { text: 'And which?', options, multiple: true },
    ];
    const plan = (id) =>
      prompt(id, { kind: 'plan', plan: `# Plan ${id}`, modes: [{ id: 'acceptEdits', label: 'Go' }] });
    const { page, button, field, answers } = await open({
      prompts: [prompt('1', { kind: 'choice', questions }), plan('2'), plan('3')],
    });
    await page.getByRole('radio', { name: 'One' }).check();
    await field('Your own answer').first().fill('Neither');
    expect(await button('Submit').isDisabled()).toBe(true);
    await page.getByRole('checkbox', { name: 'Two' }).check();
    await field('Your own answer').last().fill('Three');
    await button('Submit').click();
    await button('Go').click();
    await page.getByRole('heading', { name: 'Plan 3' }).waitFor();
    await field('Feedback').fill('Smaller');
    await button('Send back').click();
    await expect.poll(answers).toEqual([
      ['1', { type: 'choices', choices: [['Neither'], ['Two', 'Three']] }],
      ['2', { type: 'approve-plan', mode: 'acceptEdits' }],
      ['3', { type: 'deny', reason: 'Smaller' }],
    ]);
  });

  test('makes no script, link or image of markdown', async () => {
    const text =
      '**Bold** <img src=/x onerror=alert(1)> [docs](javascript:alert(1)) ![pic](/y.png)\n\n<script>1</script>';
    const { page } = await open({ prompts: [message('1', text)] });
    const box = page.getByLabel('Message');
    expect(await box.innerText()).toBe(
      'Bold <img src=/x onerror=alert(1)> [docs](javascript:alert(1)) ![pic](/y.png)\n\n<script>1</script>',
    );
    expect(await box.locator('a, img, script').count()).toBe(0);
    expect(await box.locator('strong').innerText()).toBe('Bold');
  });

  test('keeps a reply through updates and a failed send', async () => {
    const question = message('1', 'Ship it?');
    const { page, set, backend, button, field, answers } = await open({ prompts: [question] });
    await field('Reply').pressSequentially('Yes');
    set({ prompts: [command('2', 'ls'), question] });
    await page.getByText('2 of 2').waitFor();
    await page.keyboard.press('Shift+Enter');
    await page.keyboard.type('now');
    await button('Send').click({ trial: true });
    await field('Reply').dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    backend.refusal = 'The pane is busy.';
    await field('Reply').press('Enter');
    await page.getByText('The pane is busy.').waitFor();
    backend.refusal = undefined;
    await field('Reply').press('Enter');
    await expect.poll(answers).toEqual([['1', { type: 'text', text: 'Yes\nnow' }]]);
  });

  test('offers unsent words again, and Jump where no reply can go', async () => {
    const unsent = { text: 'Use the old one', reason: 'The pane closed.' };
    const { page, replace, backend, button, field } = await open({
      prompts: [message('1', 'Which?')],
      sessions: [{ ...sessions[0], unsent }],
    });
    await button('Use again').click();
    expect(await field('Reply').inputValue()).toBe(unsent.text);
    await replace(message('2', 'Still there?', { via: 'none' }), { sessions });
    await page.getByRole('article').getByRole('button', { name: 'Jump' }).click();
    expect(await field('Reply').count()).toBe(0);
    expect(await page.getByLabel('Not sent').innerText()).toContain(unsent.text);
    await expect.poll(() => backend.actions).toEqual([{ do: 'jump', session: 'a' }]);
  });

  test('does not offer a queued reply again', async () => {
    const unsent = { text: 'Use the old one', reason: codexInput.whenLate.reason, queuedAt: Date.now() };
    const { page } = await open({ prompts: [message('1', 'Which?')], sessions: [{ ...sessions[0], unsent }] });
    await page.getByRole('heading', { name: `Queued for ${sessions[0].name}` }).waitFor();
    expect(await page.locator('.kept').getByRole('button').allInnerTexts()).toEqual(['Copy', 'Hide']);
  });

  test('snoozes, and puts back a toggle that was refused', async () => {
    const { page, backend, button } = await open({
      sessions: [sessions[0], { ...sessions[1], snoozedUntil: Date.now() + 600_000 }],
      toggles: [{ id: 'speech', label: 'Speak', on: true }],
    });
    await button('Snooze').click();
    await button('End snooze').click();
    await expect
      .poll(() => backend.actions)
      .toEqual([
        { do: 'snooze', session: 'a', minutes: 15 },
        { do: 'snooze', session: 'b', minutes: 0 },
      ]);
    backend.refusal = 'The file is read-only.';
    await page.getByRole('switch', { name: 'Speak' }).click();
    await page.getByText('The file is read-only.').waitFor();
    expect(await page.getByRole('switch').isChecked()).toBe(true);
  });

  test('survives a reload, and forgets its token but no typed word when the daemon stops', async () => {
    const { page, server, field } = await open({ prompts: [message('1', 'Ship it?')] });
    await field('Reply').waitFor();
    expect(page.url()).not.toContain('#');
    await page.reload();
    await field('Reply').fill('Half a thought');
    await server.close();
    await page.getByText('The daemon has stopped').waitFor();
    await page.getByText('Half a thought').waitFor();
    expect(await page.getByRole('button').allInnerTexts()).toEqual(['Copy', 'Discard']);
    expect(await page.evaluate(() => sessionStorage.length)).toBe(0);
  });
});
