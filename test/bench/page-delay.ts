// How soon a card is drawn when the page has much to show: many sessions, or a very large call.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pretendSession } from '../rig/events.ts';
import { panelOf } from '../rig/panel.ts';
import { reportDelays } from './report.ts';
import { withPage } from './with-page.ts';

const SESSIONS = 200;
const MEGABYTE = 1024 * 1024;

/** Like source code, of which every fifth line is one that any file has. */
function megabyte(word) {
  const line = (index) => (index % 5 === 4 ? '}\n' : `  const ${word}${index} = load("${word}", ${index});\n`);
  return Array.from({ length: MEGABYTE / 20 }, (_, index) => line(index))
    .join('')
    .slice(0, MEGABYTE);
}

const WRITES = {
  'a new file': [undefined, megabyte('fresh')],
  'over another': [megabyte('stale'), megabyte('fresh')],
  'as one line': [megabyte('stale'), megabyte('fresh')].map((text) => text.replaceAll('\n', ' ')),
};

export const pageDelay = () =>
  withPage(async ({ home, page, session }) => {
    /** From the hook's start to the end of the first frame that has the text. */
    async function delayOf(tool, input, text) {
      const shown = page.evaluate(async (sought) => {
        while (!document.querySelector('article')?.textContent.includes(sought))
          await new Promise(requestAnimationFrame);
        await new Promise((resolve) => setTimeout(resolve));
        return Date.now();
      }, text);
      const askedAt = Date.now();
      const hook = session.holdPermission(tool, input);
      const delay = (await shown) - askedAt;
      await page.getByRole('button', { name: 'Allow', exact: true }).click();
      await hook;
      await page.getByRole('article').waitFor({ state: 'hidden' });
      // A button that comes under a resting pointer takes no click.
      await page.mouse.move(0, 0);
      return delay;
    }

    // The first round also waits for the page to load and connect.
    await delayOf('Bash', { command: 'git status' }, 'git status');
    for (const [index, [name, [before, content]]] of Object.entries(WRITES).entries()) {
      const file_path = join(home.project, `large-${index}.js`);
      if (before) writeFileSync(file_path, before);
      const delays = [];
      for (let round = 0; round < 3; round++) delays.push(await delayOf('Write', { file_path, content }, 'const '));
      reportDelays(`A 1 MB Write's card, ${name}`, delays, 1000);
    }

    for (let count = 1; count < SESSIONS; count++) await pretendSession(home).prompt(`Task ${count}`);
    const crowded = await panelOf(home);
    await crowded.until(({ sessions }) => sessions.length === SESSIONS);
    crowded.close();
    const delays = [];
    for (let round = 0; round < 10; round++) {
      const command = `git push origin round-${round}`;
      delays.push(await delayOf('Bash', { command }, command));
    }
    reportDelays(`Event to prompt in the page, ${SESSIONS} sessions`, delays, 300);
  });
