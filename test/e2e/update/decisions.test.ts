import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { watchPackage } from '../../../daemon/package-watch.ts';
import { placeOf } from '../../../src/cli/update/place.ts';
import { describeRateLimit } from '../../../src/cli/update/rate-limit.ts';
import { checksumIn } from '../../../src/cli/update/tarball.ts';
import { parseDocument } from '../../../src/config/document.ts';
import { checkValues } from '../../../src/config/schema.ts';
import { inOurTerms } from '../../../src/install/older-names.ts';
import { supersedes } from '../../../src/link/build.ts';
import { compareVersions } from '../../../src/system/version.ts';
import { sha256 } from '../../rig/github.ts';
import { scratchHome } from '../../rig/scratch.ts';

test('versions are in the order of semver', () => {
  const rising = '0.9.0 0.10.0 1.0.0-2 1.0.0-a 1.0.0-a.1 1.0.0-a.b 1.0.0-b.2 1.0.0-b.11 1.0.0 1.0.1 10.0.0'.split(' ');
  for (const [i, a] of rising.entries()) {
    expect(rising.map((b) => Math.sign(compareVersions(a, b)))).toEqual(rising.map((_, j) => Math.sign(i - j)));
  }
  expect(compareVersions('v1.2.3+build.5', '1.2.3')).toBe(0);
});

test('of two installed copies, at most one replaces the other', () => {
  const { home, project } = scratchHome();
  const builds = (dist) =>
    ['1.0.0', '1.1.0'].flatMap((version) =>
      [1, 2].flatMap((builtAt) => ['a', 'b'].map((id) => ({ id: id + version, version, builtAt, dist }))),
    );
  for (const a of builds(home)) {
    for (const b of builds(project)) expect([supersedes(a, b), supersedes(b, a)]).not.toEqual([true, true]);
  }
  const build = { id: 'a', version: '1.0.0', builtAt: 2, dist: home };
  expect(supersedes({ ...build, builtAt: 3 }, build)).toBe(false);
  expect(supersedes({ ...build, id: 'b', version: '0.9.0', builtAt: 1 }, build)).toBe(true);
  expect(supersedes({ ...build, id: 'b', builtAt: 3, dist: project }, build)).toBe(true);
  expect(supersedes({ ...build, id: 'b', version: '0.9.0', builtAt: 3, dist: project }, build)).toBe(false);
  expect([supersedes(undefined, build), supersedes(build, undefined)]).toEqual([false, true]);
});

test('the package counts as gone only once no upgrade explains its absence', () => {
  const folder = join(scratchHome().root, 'voice-nudge');
  const isGone = watchPackage(join(folder, 'dist'));
  expect(isGone(0)).toBe(false);
  mkdirSync(join(folder, 'dist'), { recursive: true });
  expect([isGone(15_000), isGone(585_000)]).toEqual([false, false]);
  writeFileSync(join(folder, 'dist/build.json'), JSON.stringify({ id: 'a', version: '1.0.0', builtAt: 1 }));
  expect(isGone(600_000)).toBe(false);
  rmSync(join(folder, 'dist'), { recursive: true });
  expect([isGone(615_000), isGone(1_200_000), isGone(1_215_000)]).toEqual([false, false, true]);

  const isRemoved = watchPackage(join(folder, 'absent/dist'));
  expect([isRemoved(0), isRemoved(15_000)]).toEqual([false, true]);
});

const SUM = sha256('tarball');

test.for([
  [Buffer.from(SUM), SUM],
  [Buffer.from(`\uFEFF${SUM.toUpperCase()} *voice-nudge-1.0.0.tgz\r\n\r\n`), SUM],
  [Buffer.from(`SHA256 (voice-nudge-1.0.0.tgz) = ${SUM}\n`), SUM],
  [Buffer.from(`\uFEFF${SUM}\r\n`, 'utf16le'), SUM],
  [Buffer.from(`${SUM}  a.tgz\n${sha256('other')}  b.tgz\n`), undefined],
  [Buffer.from(SUM + SUM), undefined],
])('checksum file %#', ([file, sum]) => {
  expect(checksumIn(file)).toBe(sum);
});

test.for([
  [429, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '601' }, '', 'hourly.* 11 minutes'],
  [403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '601', date: new Date(4e5).toUTCString() }, '', ' 4 min'],
  [403, { 'x-ratelimit-remaining': '7', 'x-ratelimit-reset': '3000', 'retry-after': '90' }, '', 'secondary.* 2 min'],
  [403, {}, 'You have exceeded a secondary rate limit.', 'secondary.* a minute'],
  [403, { 'x-ratelimit-remaining': '7' }, 'Resource not accessible', '^undefined$'],
  [500, { 'x-ratelimit-remaining': '0' }, '', '^undefined$'],
])('status %i with %j', ([status, headers, message, words]) => {
  expect(`${describeRateLimit({ status, headers, message }, 0)}`).toMatch(RegExp(words));
});

test.for([
  ['/opt/homebrew/lib/node_modules/voice-nudge', '^/opt/homebrew$'],
  ['/u/.claude/plugins/cache/market/voice-nudge/1.0.0', 'claude plugin update'],
  ['/u/.npm/_npx/0a1b/node_modules/voice-nudge', "npx's cache"],
  ['/u/shop/node_modules/voice-nudge', 'no global npm package'],
])('a copy in %s', ([folder, words]) => {
  const { prefix, instead } = placeOf(`${folder}/dist`);
  expect(instead ?? prefix).toMatch(RegExp(words));
});

test('the repository is read as people paste it, and the API must be encrypted', () => {
  const read = (update) => checkValues(parseDocument(JSON.stringify({ update })).values).update;
  for (const repository of [
    ' a/b.js ',
    'github.com/a/b.js/',
    'https://GitHub.com/a/b.js',
    'git@github.com:a/b.js.git',
  ]) {
    expect(read({ repository }).repository).toBe('a/b.js');
  }
  for (const repository of ['a/..', 'a/b/releases', 'https://git.example/a/b']) {
    expect(() => read({ repository })).toThrow('update.repository: expected "OWNER/NAME"');
  }
  for (const api of ['http://git.example/api/v3', 'http://localhost.example', 'https://me:secret@git.example']) {
    expect(() => read({ api })).toThrow('update.api: expected an https://');
  }
});

test.for([
  ['nudge-setup', [], 'setup --yes --patterns --older-names'],
  ['nudge-setup', ['--remove'], 'setup --yes --remove'],
  ['nudge-update', ['--check'], 'update --check'],
])('%s %j means `nudge %s`, by a link or by a script', ([name, args, meaning]) => {
  expect(inOurTerms([name, ...args]).join(' ')).toBe(meaning);
});
