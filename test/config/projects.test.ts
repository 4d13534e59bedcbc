import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadHookConfig } from '../../src/config/hook-config.ts';
import { loadConfig } from '../../src/config/load.ts';
import { sessionSettings } from '../../src/config/session-settings.ts';
import { scratchHome } from '../rig/scratch.ts';

const SOON = { schedule: '1m 3m' };

test.for([
  ['that very folder', { '~/work/shop': false }, 'work/shop', false],
  ['a folder above', { '~/work': { enabled: false } }, 'work/shop', false],
  ['the home folder', { '~': false }, 'work/shop', false],
  ['the root', { '/': false }, 'work/shop', false],
  ['closing slashes', { '~/work//': false }, 'work/', false],
  ['a link to the folder', { '~/link': false }, 'work/shop', false],
  ['a session that started through a link', { '~/work': false }, 'link/shop', false],
  ['a folder that is gone', { '~/old/': false }, 'old/shop', false],
  ['another letter case of a key', { '~/work': { Enabled: false } }, 'work', false],
  ['a name that only starts alike', { '~/work/sho': false }, 'work/shop', true],
  ['a folder below', { '~/work/shop': false }, 'work', true],
  ['an empty value', { '~/work': null }, 'work', true],
  ['a deeper folder that is on', { '~/work/shop': true, '~/work': false }, 'work/shop', true],
  ['a deeper folder with only a schedule', { '~/work': false, '~/work/shop': SOON }, 'work/shop', false, [1, 3]],
  ['a deeper schedule', { '~': { schedule: '1h' }, '~/link': SOON }, 'work/shop', true, [1, 3]],
])('the settings of a project, for %s', ([, projects, folder, enabled, minutes]) => {
  const { home, paths, configure } = scratchHome({ name: 'my $& home' });
  mkdirSync(join(home, 'work/shop'), { recursive: true });
  symlinkSync(join(home, 'work'), join(home, 'link'));
  configure({ projects });
  const { config, problem } = loadConfig(paths);
  const [daemon, hook] = [config, loadHookConfig(paths)].map((each) =>
    sessionSettings(each, paths, {}, `${home}/${folder}`),
  );
  expect([problem, daemon.enabled, hook.enabled]).toEqual([undefined, enabled, enabled]);
  expect(daemon.schedule).toEqual(minutes?.map((each) => each * 60_000));
});
