import { mkdirSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openLink, openPage } from '../../../src/desktop/open-page.ts';
import { fakeMac } from '../../rig/fake-mac.ts';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';

function setUp() {
  const home = scratchHome({ name: 'my $& home' });
  const file = `${home.paths.state}/panel.html`;
  writeWithFolders(file, 'page');
  for (const name of ['open', 'xdg-open', 'browser']) home.stub(name, `printf '%s\\n' ${name} "$@" > "$HOME/opened"`);
  home.stub('osascript', 'exit 1');
  return { home, file, opened: () => readOr(`${home.home}/opened`).split('\n').slice(0, -1) };
}

test.each([
  ['darwin', '', ['open']],
  ['linux', '', ['xdg-open']],
  ['linux', 'absent:false:browser --new-window', ['browser', '--new-window']],
  ['linux', 'browser %s', ['browser']],
  ['linux', 'absent', ['xdg-open']],
])('on %s with BROWSER=%s, a page is opened by %s', async (platform, BROWSER, command) => {
  const { home, file, opened } = setUp();
  await openPage(file, { ...home.env, BROWSER }, platform);
  await expect.poll(opened).toEqual([...command, file]);
});

test.each([
  ['darwin', 'open'],
  ['linux', 'xdg-open'],
])('on %s a link is opened by %s, and nothing else that is given as one', async (platform, program) => {
  const { home, file, opened } = setUp();
  for (const other of [file, `file://${file}`, '--help', 'ssh://example.com', 'https://me:pw@example.com'])
    await expect(openLink(other, home.env, platform)).rejects.toThrow('Only an http');
  await openLink('https://example.com/?a=%s&b=$(c) d', home.env, platform);
  await expect.poll(opened).toEqual([program, 'https://example.com/?a=%s&b=$(c)%20d']);
});

test('on a Mac the page goes to the browser, whatever opens HTML files', async () => {
  const { home } = fakeMac({ browser: '/Applications/Google Chrome.app' });
  home.stub('open', 'printf "%s\\n" "$@" > "$HOME/opened"');
  await openPage('/state/panel.html', home.env, 'darwin');
  await expect
    .poll(() => readOr(`${home.home}/opened`))
    .toBe('-a\n/Applications/Google Chrome.app\n/state/panel.html\n');
});

test('a snap, which cannot read hidden folders, gets a private copy in its own', async () => {
  const { home, file, opened } = setUp();
  home.stub('xdg-mime', 'echo firefox_firefox.desktop');
  mkdirSync(`${home.home}/snap/firefox/common`, { recursive: true });
  await openPage(file, home.env, 'linux');
  const copy = `${home.home}/snap/firefox/common/nudge-panel.html`;
  await expect.poll(opened).toEqual(['xdg-open', copy]);
  expect([readOr(copy), statSync(copy).mode & 0o777]).toEqual(['page', 0o600]);
});
