// How soon a prompt is in the page, and how soon a click is in the hook's output.
import { once } from 'node:events';
import { reportDelays } from './report.ts';
import { withPage } from './with-page.ts';

const ROUNDS = 10;

export const answerDelay = () =>
  withPage(async ({ page, session }) => {
    const [ups, downs] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const command = `git push origin round-${round}`;
      const shown = page.waitForFunction((text) => document.body.textContent.includes(text) && Date.now(), command);
      const askedAt = Date.now();
      const hook = session.holdPermission('Bash', { command });
      const printed = once(hook.stdout, 'data').then(Date.now);
      ups.push((await (await shown).jsonValue()) - askedAt);

      await page.evaluate(() =>
        addEventListener('click', () => Object.assign(window, { clickedAt: Date.now() }), true),
      );
      await page.getByRole('button', { name: 'Allow', exact: true }).click();
      downs.push((await printed) - (await page.evaluate('clickedAt')));
      await hook;
      // A button that comes under a resting pointer takes no click.
      await page.mouse.move(0, 0);
    }
    reportDelays('Event to prompt in the page', ups, 300);
    reportDelays("Click to the hook's output", downs, 100);
  });
