import { existsSync, lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { withBlock, withoutBlock } from '../../../src/install/tmux-block.ts';
import { readOr, writeWithFolders } from '../../rig/home.ts';
import { has } from '../../rig/needs.ts';
import { createTmux } from '../../rig/tmux.ts';
import { homeWithSettings, PLAIN } from './settings-home.ts';

test('--yes accepts no extra, and the flags do; removal gives the tmux file its bytes back', async () => {
  const home = homeWithSettings(PLAIN);
  const dotfile = join(home.home, 'dotfiles/tmux.conf');
  const link = join(home.home, '.tmux.conf');
  const original = '\uFEFF# für mich\r\nset -g mouse on';
  writeWithFolders(dotfile, original);
  symlinkSync(dotfile, link);

  expect((await home.setup()).stdout).toContain('nudge setup --finished-alerts');
  expect([readOr(dotfile), existsSync(home.paths.configFile)]).toEqual([original, false]);

  const withFlags = () => home.nudge(['setup', '--yes', '--tmux', '--finished-alerts']);
  await withFlags();
  expect(JSON.parse(readOr(home.paths.configFile))).toEqual({ alerts: { finished: true } });
  expect(readOr(dotfile)).toContain('focus-events on');
  expect((await withFlags()).stdout).toContain('Nothing to change.');

  await home.remove();
  expect([readOr(dotfile), lstatSync(link).isSymbolicLink()]).toEqual([original, true]);
});

test('a tmux file that cannot be edited stops --tmux before any change, and stops nothing else', async () => {
  const home = homeWithSettings(PLAIN);
  const file = join(home.home, '.config/tmux/tmux.conf');
  const latin1 = Buffer.from('set -g mouse on\n# für mich\n', 'latin1');
  writeWithFolders(file, latin1);
  const refused = await home.nudge(['setup', '--yes', '--tmux']);
  expect([refused.exitCode, home.text()]).toEqual([1, PLAIN]);
  expect(refused.stderr).toContain(`${file}: line 2: not saved as UTF-8`);
  expect((await home.setup()).exitCode).toBe(0);
  expect(readFileSync(file)).toEqual(latin1);

  const damaged = `${withBlock('').replace(/### END.*\n/, '')}set -g mouse on\n`;
  writeWithFolders(file, damaged);
  expect((await home.remove()).stdout).toMatch(/Warning: .*has no "### END voice-nudge"/);
  expect([home.text(), readOr(file)]).toEqual([PLAIN, damaged]);
});

test('any text comes back as it was, and a file that was made for the block goes', () => {
  const texts = fc.array(fc.constantFrom('\n', '\r\n', '\uFEFF', ' ', '# note', 'set -g mouse on'));
  fc.assert(
    fc.property(texts, (parts) => {
      const added = withBlock(parts.join(''));
      expect([withBlock(added), withoutBlock(added)]).toEqual([added, parts.join('')]);
    }),
  );
  expect(withoutBlock(withBlock(undefined))).toBeUndefined();
});

test.each([
  ['a line added after it', `${withBlock('a\n')}b\n`, 'a\nb\n'],
  ['a line added where the file had no last line break', `${withBlock('a')}b\n`, 'a\nb\n'],
  ['a line added to our own file', `${withBlock(undefined)}b\n`, 'b\n'],
  ['CRLF', `${withBlock('a\n')}b\n`.replaceAll('\n', '\r\n'), 'a\r\nb\r\n'],
  ['a byte order mark', `\uFEFF${withBlock(undefined)}b\n`, '\uFEFFb\n'],
  ['no last line break', withBlock('a\n').trimEnd(), 'a\n'],
  ['a line added inside it', `${withBlock('a').replace('### END', 'b\n### END')}c\n`, 'a\nb\nc\n'],
  ['a line added inside our own file', withBlock(undefined).replace('### END', 'b\n### END'), 'b\n'],
  ['two copies', withBlock('a\n') + withBlock('b\n'), 'a\nb\n'],
])('the block comes out after an edit: %s', (_name, text, left) => {
  expect(withoutBlock(text)).toBe(left);
});

describe.skipIf(!has('tmux'))('a starting tmux loads the block', () => {
  test.for([
    ['and reserves a blank border row', undefined, '1|top|'],
    [
      "and keeps the person's border",
      'set -g pane-border-status bottom\nset -g pane-border-format mine',
      '1|bottom|mine',
    ],
  ])('%s', ([_name, own, options]) => {
    const home = homeWithSettings();
    const file = join(home.home, '.tmux.conf');
    writeWithFolders(file, withBlock(own));
    const tmux = createTmux(home);
    onTestFinished(tmux.dispose);
    tmux.run('-f', file, 'start-server', ';', 'set', '-g', 'exit-empty', 'off');
    const pane = tmux.open(['cat'], { cwd: home.project });
    const format = '#{focus-events}|#{pane-border-status}|#{pane-border-format}';
    expect(tmux.run('display-message', '-p', '-t', pane.id, format).trim()).toBe(options);
  });
});
