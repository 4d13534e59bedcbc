// What an agent wrote and did, as the page shows it: Markdown on a card, and the conversation with its calls.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { hasBrowser, openPage, startBrowser } from '../../rig/browser.ts';
import { pretendSession } from '../../rig/events.ts';
import { panelOf } from '../../rig/panel.ts';
import { scratchHome } from '../../rig/scratch.ts';

const QUESTION = 'Want me to commit this?';

describe.skipIf(!hasBrowser())('reading', () => {
  let browser;
  beforeAll(async () => {
    browser = await startBrowser();
  });
  afterAll(() => browser?.close());

  /** With `message`, the card of a turn that ended on it. Without, the session's conversation. */
  async function start(message?: string) {
    const home = scratchHome();
    const panel = await panelOf(home);
    const session = pretendSession(home);
    await session.prompt('Fix it');
    if (message) {
      session.say(`${message}\n\n${QUESTION}`);
      await session.stop(`${message}\n\n${QUESTION}`);
    }
    const url = message ? panel.url : panel.url.replace('#', `?session=${session.id}#`);
    const page = await openPage(url, { browser, width: 390, height: 800 });
    const [card, log] = [page.getByLabel('Message', { exact: true }), page.getByRole('log')];
    await (message ? card : log.getByText('Fix it')).waitFor();
    const append = (role, block) => session.append({ type: role, message: { role, content: [block] } });
    return { panel, session, page, card, log, append };
  }

  test('a table breaks no word or number, and scrolls by keyboard', async () => {
    const row =
      '| /api/checkout-session | 1,204.75 | 2026-01-15 | It re-reads the well-known file from 2025-12-31 on |';
    const { page, card } = await start(`| Endpoint | Milliseconds | Date | Notes |\n|-|-:|-|-|\n${row}`);
    const table = card.getByRole('figure', { name: 'Table' });
    const linesOfWords = await table.evaluate((box) => {
      const [walker, range, counts] = [document.createTreeWalker(box, NodeFilter.SHOW_TEXT), new Range(), []];
      while (walker.nextNode())
        for (const { 0: word, index } of walker.currentNode.data.matchAll(/\S+/g)) {
          range.setStart(walker.currentNode, index);
          range.setEnd(walker.currentNode, index + word.length);
          counts.push(range.getClientRects().length);
        }
      return counts;
    });
    expect(linesOfWords).toEqual(Array(15).fill(1));
    await table.press('ArrowRight');
    await expect.poll(() => table.evaluate((box) => box.scrollLeft)).toBeGreaterThan(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
  });

  test('a link opens apart from the page and shows where it leads, and entities are decoded outside code', async () => {
    const asWritten = [
      '[a](javascript:alert(1)) [b](src/a.ts) [c](file:///etc/hosts) ![d](https://example.com/d.png) <img src=/x>',
      'https://me:pw@example.com/ [e](https://bank.example@example.com/) git@example.com:shop.git',
    ];
    const links = '[bank.example](https://example.com/?a=1&amp;b=2) https://example.org/?a&copy;b <me@example.com>';
    const entities = '&mdash; &#x2192; &#38;amp; &copy=1 `&lt;`\n\n```\n&gt;\n```';
    const { page, card } = await start([...asWritten, links, entities].join('\n\n'));
    expect(await card.locator('.markdown > *').allInnerTexts()).toEqual([
      ...asWritten,
      'bank.example (https://example.com/?a=1&b=2) https://example.org/?a&copy;b me@example.com',
      '— → &amp; &copy=1 &lt;',
      '&gt;',
      QUESTION,
    ]);
    expect(await card.locator('a, img').evaluateAll((all) => all.map(({ href }) => href))).toEqual([
      'https://example.com/?a=1&b=2',
      'https://example.org/?a&copy;b',
      'mailto:me@example.com',
    ]);
    await page
      .context()
      .route('https://example.com/**', (route) => route.fulfill({ contentType: 'text/html', body: '<p>There' }));
    const [tab] = await Promise.all([
      page.context().waitForEvent('page'),
      card.getByText('bank.example', { exact: true }).click(),
    ]);
    await tab.getByText('There').waitFor();
    expect(await tab.evaluate(() => [window.opener, document.referrer])).toEqual([null, '']);
  });

  test('a long message is whole on its card and in the conversation, with its code where it was', async () => {
    const code = Array.from({ length: 8000 }, (_, index) => `line ${index}`).join('\n');
    const { panel, session, page, card, log } = await start(`**Start**\n\n~~~\n${code}\n~~~\n\n**End**`);
    const partsOf = (box) => box.locator('.markdown > :is(p, pre)').allTextContents();
    const parts = ['Start', code, 'End', QUESTION];
    expect(await partsOf(card)).toEqual(parts);
    await page.goto(panel.url.replace('#', `?session=${session.id}#`));
    await expect.poll(() => partsOf(log)).toEqual(parts);
  });

  test('a message that has lost its start is not read as Markdown', async () => {
    const { card } = await start(`\`\`\`\n${`${'x'.repeat(99)}\n`.repeat(5100)}\`\`\`\n\n**End**`);
    expect(await card.locator('.as-written').textContent()).toMatch(/^…\n[x\n]+```\n\n\*\*End\*\*\n\nWant me/);
  });

  test('a call opens by keyboard, gets its result when that comes, and stays after the session has ended', async () => {
    const { panel, session, log, append } = await start();
    append('assistant', { type: 'tool_use', id: 't', name: 'Bash', input: { command: 'npm test\nnpm run lint' } });
    const summary = log.locator('summary');
    await summary.getByText('No result yet').waitFor();
    await summary.press('Enter');
    expect(await log.getByRole('figure', { name: 'command' }).innerText()).toBe('npm test\nnpm run lint');
    append('user', {
      type: 'tool_result',
      tool_use_id: 't',
      is_error: true,
      content: '\x1b[31m<b>1\u202e failed\x1b[0m',
    });
    const output = log.getByRole('figure', { name: 'Output' });
    expect(await output.innerText()).toBe('<b>1U+202E failed');
    await summary.getByText('Failed').waitFor();
    session.say('One fails.');
    await log.getByText('One fails.').waitFor();
    await session.end();
    await panel.until(({ sessions }) => sessions.length === 0);
    expect(await output.isVisible()).toBe(true);
  });

  test('what the person has scrolled up to stays, though the transcript runs on past its limit', async () => {
    const { session, page, log } = await start();
    const say = (from, to) => {
      for (let index = from; index < to; index++) session.say(`Step ${index}.`);
      return log.getByText(`Step ${to - 1}.`).waitFor();
    };
    const fromEnd = () => log.evaluate((box) => Math.round(box.scrollHeight - box.scrollTop - box.clientHeight));
    await say(0, 150);
    await expect.poll(fromEnd).toBe(0);
    await log.evaluate((box) => box.scrollTo(0, 50));
    await say(150, 300);
    expect([await log.evaluate((box) => box.scrollTop), await log.getByText('Step 0.').count()]).toEqual([50, 1]);
    await page.getByRole('button', { name: '↓ Latest' }).click();
    await say(300, 301);
    await expect.poll(fromEnd).toBe(0);
  });
});
