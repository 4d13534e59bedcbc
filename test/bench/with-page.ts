import { startBrowser } from '../rig/browser.ts';
import { pretendSession } from '../rig/events.ts';
import { createHome } from '../rig/home.ts';

/** Runs `measure` with the panel open in a browser, beside one session that is at work. */
export async function withPage(measure) {
  const home = createHome();
  const browser = await startBrowser();
  try {
    home.configure();
    const page = await browser.newPage();
    await page.goto((await home.nudge(['panel', '--url'])).stdout);
    const session = pretendSession(home);
    await session.prompt('Go on');
    await measure({ home, page, session });
  } finally {
    await browser.close();
    await home.dispose();
  }
}
