import { readdirSync } from 'node:fs';
import { test } from 'vitest';
import { scratchHome } from '../../rig/scratch.ts';

const listAll = (folder) => readdirSync(folder, { recursive: true }).sort();

test.concurrent('the demo speaks through any hold, prints each line, and leaves nothing behind', async ({
  expect,
  onTestFinished,
}) => {
  const home = scratchHome({}, onTestFinished);
  home.configure({ name: 'Sam', quiet: { hours: '0-24' } });
  await home.nudge(['pause']);
  const before = listAll(home.home);
  const { stdout, exitCode } = await home.nudge(['demo'], { env: { SQUAWK_ENABLE: '0' } });

  expect(exitCode).toBe(0);
  const printed = stdout.split('\n').flatMap((line) => (line.includes('reminder. Hey') ? [line.trim()] : []));
  expect(printed).toEqual(home.spoken());
  expect(printed.length).toBeGreaterThan(1);
  for (const line of printed)
    expect(line).toMatch(/Hey Sam, .* Fix login redirect session\. .*Want me to commit this\?$/);
  expect(listAll(home.home)).toEqual(before);
  expect(listAll(home.env.TMPDIR)).toEqual([]);
});

test.concurrent("the demo speaks the person's language, and Ctrl-C ends it and its daemon", async ({
  expect,
  onTestFinished,
}) => {
  const home = scratchHome({}, onTestFinished);
  home.configure({ language: 'es' });
  const demo = home.nudge(['demo']);
  await expect.poll(() => home.spoken().length).toBeGreaterThan(0);
  expect(home.spoken()[0]).toMatch(/^Recordatorio de /);
  demo.kill('SIGINT');
  expect((await demo).exitCode).toBe(130);
  expect(listAll(home.env.TMPDIR)).toEqual([]);
});
