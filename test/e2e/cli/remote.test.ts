// The commands and the page at a desk, for sessions on a linked machine.
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { hasBrowser, openPage } from '../../rig/browser.ts';
import { decisionOf, pretendSession } from '../../rig/events.ts';
import { linkHomes } from '../../rig/link.ts';
import { has } from '../../rig/needs.ts';
import { personAt } from '../../rig/person.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';

async function linked() {
  const [desk, box] = [scratchHome(), scratchHome()];
  box.configure();
  const link = await linkHomes(desk, { box });
  const there = pretendSession(box);
  there.entitle('shop');
  const out = async (...args) => (await desk.nudge(args)).stdout;
  const status = async () => JSON.parse(await out('status', '--json'));
  return { desk, box, link, there, out, status, id: `box/${there.id}` };
}

test('the commands show a remote session and act on it, and say when its link is down', async () => {
  const { desk, box, link, there, out, status, id } = await linked();
  const here = pretendSession(desk);
  here.entitle('shop');
  const hook = there.holdPermission('Bash', { command: 'make deploy' });
  await until(() => box.log().some(({ outcome }) => outcome.includes('open for an answer')));
  await here.stop('Shall I commit this?');
  await until(async () => (await status()).waiting.length === 2);
  expect(await status()).toMatchObject({
    waiting: [
      { session: id, host: 'box', kind: 'permission' },
      { session: here.id, host: null },
    ],
    links: [{ name: 'box', state: 'up', reason: null }],
  });
  expect((await box.nudge(['status'])).stdout).toContain('A linked desk gives the alerts');
  expect(await out('status', '--short')).toMatch(/^box\/shop \S+ \+1$/);
  expect(await out('why', 'box')).toMatch(
    /^\[box\] shop · project \(box\/\w{8}\)\nOn box:\n.*open for an answer.*At this desk:.*Next: reminder 1 /s,
  );
  expect((await desk.nudge(['jump', 'shop'])).stderr).toContain(`\n  ${id}  [box] shop · project`);
  expect(await out('--complete', 'fish', 'jump', 'b')).toContain('box/shop\t[box] shop');

  expect(await out('snooze', 'box/shop', '20m')).toContain('Snoozed [box] shop');
  expect(await out('status')).toMatch(/\[box\] shop .*snoozed, next reminder/);
  await out('snooze', 'off');
  expect((await status()).waiting[0].snoozedUntil).toBeNull();
  await out('deny', id.slice(0, 8), 'Not on a Friday');
  expect(await decisionOf(hook)).toMatchObject({
    behavior: 'deny',
    message: expect.stringContaining('Not on a Friday'),
  });

  const ask = box.nudge(['ask', 'Which region?'], { env: there.env });
  await until(async () => (await out('status')).includes('Which region?'));
  expect(await out('reply', 'box/shop', 'eu-west')).toContain('Delivered to [box] shop');
  expect((await ask).stdout).toBe('eu-west');

  await there.stop('Shall I deploy?');
  await until(async () => (await out('status')).includes('Shall I deploy?'));
  expect(await out('clear')).toBe('Cleared 2 nudges.');
  expect(there.nudge()).toBeUndefined();

  await link.cut('box');
  expect(await out('status', '--short')).toBe('box is down');
  expect(await out('status')).toMatch(/can be reached\.\nThe link to box has been down since \d\d:/);
  expect(await desk.nudge(['reply', 'box/shop', 'Go ahead'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/link to box has been down .* nothing was sent\. Your words are kept/),
  });
  expect(desk.log().at(-1)).toMatchObject({ session: id, outcome: expect.stringContaining('not delivered') });
  await out('daemon', 'stop');
  expect((await status()).links).toMatchObject([{ name: 'box', state: 'down', since: null }]);
});

test.skipIf(!has('tmux'))('nudge answer names the machine, and outlasts its link', async () => {
  const { desk, link, there, status } = await linked();
  const hook = there.holdPermission('Bash', { command: 'make deploy' });
  await until(async () => (await status()).waiting.length > 0);
  const screen = personAt(desk).start(['answer']);
  await screen.see('On the machine box');
  await link.cut('box');
  await screen.see('The link to box has been down');
  await link.mend('box');
  await until(() => !screen.screen().includes('has been down'));
  await desk.nudge(['deny', 'box']);
  expect(await decisionOf(hook)).toMatchObject({ behavior: 'deny' });
  await screen.see('This prompt has ended elsewhere');
});

test.skipIf(!hasBrowser())(
  'the page names the machine, and keeps a card and its draft while the link is down',
  async () => {
    const { link, there, out } = await linked();
    const page = await openPage(await out('panel', '--url'));
    const violations = async () => {
      await page.evaluate(axe.source);
      return (await page.evaluate(() => window.axe.run())).violations;
    };
    await page.getByText('No sessions yet').waitFor();
    const hook = there.holdPermission('Bash', { command: 'make deploy' });
    await page.getByRole('heading', { name: 'box shop wants to use Bash' }).waitFor();
    expect(await page.locator('.place .machine').innerText()).toBe('box');
    await page.getByRole('textbox', { name: 'Reason' }).fill('Not on a Friday');
    expect(await violations()).toEqual([]);

    await page.evaluate(() => {
      window.said = '';
      new MutationObserver(() => {
        window.said += document.body.textContent;
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    await link.cut('box');
    await page.getByRole('alert').getByText('The link to box has been down since').waitFor();
    await page.getByText('This prompt is out of reach').waitFor();
    expect(await page.title()).toBe('Nudge (box is down)');
    expect(await violations()).toEqual([]);
    await link.mend('box');
    await page.getByRole('button', { name: 'Deny', exact: true }).click();
    expect(await decisionOf(hook)).toMatchObject({ message: expect.stringContaining('Not on a Friday') });
    expect(await page.evaluate(() => window.said)).not.toMatch(/has ended|is gone|answered elsewhere|went away/);
  },
);
