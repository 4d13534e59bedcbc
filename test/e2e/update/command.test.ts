// All but a successful install, which test/e2e/package/install.test.ts makes of a real release.
import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'vitest';
import { version } from '../../../package.json';
import { copyPackage } from '../../rig/copies.ts';
import { sha256, startGitHub } from '../../rig/github.ts';
import { writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { sendJson } from '../../rig/scripted-api.ts';

const TARBALL = 'voice-nudge-9.0.0.tgz';
const OTHER_SUM = sha256('other');

async function prepare({ expect, onTestFinished }, { folder = 'prefix/lib/node_modules/voice-nudge', ...server } = {}) {
  const home = scratchHome({}, onTestFinished);
  const github = await startGitHub(home, server);
  const dist = copyPackage(join(home.root, folder));
  const configure = (update = {}) => home.configure({ update: { ...github.config, ...update } });
  configure();
  const update = (args, options) => home.exec(process.execPath, [join(dist, 'cli.js'), 'update', ...args], options);
  const snapshot = () =>
    [folder.split('/')[0], 'tmp'].flatMap((top) =>
      readdirSync(join(home.root, top), { recursive: true }).map((file) => {
        const { ino, size } = statSync(join(home.root, top, file));
        return `${file} ${ino} ${size}`;
      }),
    );
  async function expectRefusal(words, options = {}) {
    const before = snapshot();
    const { exitCode, stderr } = await update(['--apply'], options);
    expect(stderr).toMatch(words);
    expect([exitCode, stderr.split('\n').at(-1), snapshot()]).toEqual([3, 'Nothing was changed.', before]);
  }
  /** A release with its checksum. `tarball` and `checksum` go over those assets. */
  const publish = (bytes, tarball = {}, checksum = {}) =>
    github.publish('v9.0.0', [
      { name: TARBALL, bytes, ...tarball },
      { name: `${TARBALL}.sha256`, bytes: `${sha256(bytes)}  ${TARBALL}\n`, ...checksum },
    ]);
  function pack(manifest = {}, cli = '') {
    const text = JSON.stringify({ name: 'voice-nudge', version: '9.0.0', ...manifest });
    writeWithFolders(join(home.project, 'package/package.json'), text);
    writeWithFolders(join(home.project, 'package/dist/cli.js'), cli);
    return execFileSync('tar', ['-czf', '-', 'package'], { cwd: home.project });
  }
  return { home, github, dist, configure, update, expectRefusal, publish, pack };
}

test.concurrent('compares with the latest full release, and only --check exits 1 for a newer one', async (context) => {
  const { expect } = context;
  const { github, update, configure } = await prepare(context);
  github.publish('v0.0.9');
  expect(await update(['--apply'])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('up to date') });
  github.publish(version);
  github.publish('v9.0.0-rc.1', [], { prerelease: true });
  github.publish('v9.0.0', [], { draft: true });
  expect(await update(['--check'])).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('up to date') });

  github.publish('v10.0.0');
  const stdout = `Current: ${version}\nLatest:  10.0.0\nThere is an update. \`nudge update --apply\` installs it.`;
  expect(await update([])).toMatchObject({ exitCode: 0, stdout });
  configure({ repository: 'https://github.com/example/earlier-name.git' });
  expect(await update(['--check'])).toMatchObject({ exitCode: 1, stdout });
  expect(github.requests[0].headers).toMatchObject({
    accept: 'application/vnd.github+json',
    'user-agent': `voice-nudge/${version}`,
  });
  expect((await update(['--check', '--apply'])).exitCode).toBe(2);
});

test.concurrent('says what keeps it from learning of a release', async (context) => {
  const { expect } = context;
  const { github, update, configure, expectRefusal } = await prepare(context, { token: 'sesame' });
  configure({ repository: undefined });
  await expectRefusal(/no repository is configured.*"repository": "OWNER\/NAME".*config\.json/);
  configure({ repository: 'voice-nudge' });
  await expectRefusal('update.repository: expected "OWNER/NAME"');
  expect(github.requests).toEqual([]);
  configure({ token: 'stale' });
  await expectRefusal('401 Unauthorized: "Bad credentials". Check update.token.');
  configure();
  await expectRefusal('example/voice-nudge has no published release');
  github.publish('nightly');
  await expectRefusal('"nightly", is no version');

  const reset = String(Math.floor(Date.now() / 1000) + 30 * 60 - 1);
  const spent = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': reset, date: new Date().toUTCString() };
  github.intercept = (_, response) => sendJson(response, 403, { message: 'API rate limit exceeded' }, spent) ?? true;
  await expectRefusal('hourly rate limit is used up. Try again in 30 minutes.');
  github.intercept = (_, response) => response.end('<h1>Sign in to the Wi-Fi</h1>');
  await expectRefusal("did not answer as GitHub's API does");
  github.close();
  expect(await update(['--check'])).toMatchObject({
    exitCode: 3,
    stderr: expect.stringMatching(/could not reach 127.0.0.1:\d+ \(ECONNREFUSED\)/),
  });
});

test.concurrent('installs no download that it cannot verify', async (context) => {
  const { github, publish, pack, expectRefusal } = await prepare(context, { token: 'sesame' });
  const bytes = pack();
  publish(bytes, {}, { bytes: OTHER_SUM });
  await expectRefusal(`published checksum: expected SHA-256 ${OTHER_SUM}, but the download has ${sha256(bytes)}`);
  publish(bytes, { digest: `sha256:${OTHER_SUM}` });
  await expectRefusal("does not match GitHub's digest");
  publish(bytes, {}, { name: 'notes.txt' });
  await expectRefusal('has no checksum');
  publish(bytes, {}, { bytes: '' });
  await expectRefusal('does not hold exactly one SHA-256');
  publish(bytes, { state: 'open' });
  await expectRefusal(`release 9.0.0 has no ${TARBALL}`);
  publish(bytes, { size: 2 ** 30 });
  await expectRefusal('larger than 50 MB');

  const half = bytes.subarray(0, 100);
  publish(bytes, { serve: (response) => response.end(half) });
  await expectRefusal(`cut short, at 100 of ${bytes.length} bytes`);
  const hangUp = (response) =>
    response.writeHead(200, { 'content-length': bytes.length }).write(half, () => response.destroy());
  publish(bytes, { serve: hangUp });
  await expectRefusal(`the download of ${TARBALL} was cut short`);
  github.intercept = ({ url }, response) =>
    url.includes('/assets/') && (sendJson(response, 429, { message: 'Slow down' }, { 'retry-after': '120' }) ?? true);
  await expectRefusal('secondary rate limit was reached. Try again in 2 minutes.');
});

test.concurrent('installs no verified download that would not work, and none where it may not', async (context) => {
  const { home, publish, pack, expectRefusal } = await prepare(context, { redirects: false });
  publish('no archive', { digest: null });
  await expectRefusal('could not be unpacked');
  publish(pack({ name: 'another-package' }));
  await expectRefusal('does not hold voice-nudge 9.0.0');
  publish(pack({}, 'process.exit(1)'));
  await expectRefusal('does not start with your Node');

  const modules = join(home.root, 'prefix/lib/node_modules');
  for (const folder of [home.root, join(modules, 'voice-nudge')]) chmodSync(folder, 0o755);
  chmodSync(modules, 0o555);
  // Root can write anywhere.
  await expectRefusal(`you cannot write to ${modules} (EACCES)`, process.getuid() === 0 ? { uid: 65534 } : {}).finally(
    () => chmodSync(modules, 0o755),
  );
});

test.concurrent("keeps the old copy when npm fails, and passes on npm's reason", async (context) => {
  const { home, github, dist, publish, pack, update } = await prepare(context);
  const before = readFileSync(join(dist, 'build.json'), 'utf8');
  // Offline, this cannot be had.
  publish(pack({ dependencies: { commander: '*' } }));
  const { exitCode, stderr } = await update(['--apply'], { env: { npm_config_registry: `${github.config.api}/npm` } });
  context.expect(stderr).toMatch(/npm could not install it:.*ENOTCACHED.*Nothing was changed\.$/s);
  context.expect([exitCode, readFileSync(join(dist, 'build.json'), 'utf8')]).toEqual([3, before]);
  context.expect(github.requests.filter(({ url }) => url.includes('/npm'))).toEqual([]);
  context.expect(readdirSync(join(home.root, 'tmp')).filter((name) => name.startsWith('nudge'))).toEqual([]);
});

test.concurrent('in a clone it says what to do instead, and downloads nothing', async (context) => {
  const { home, github, publish, pack, expectRefusal } = await prepare(context, { folder: 'my clone' });
  mkdirSync(join(home.root, 'my clone/.git'));
  publish(pack());
  await expectRefusal(`cd '${home.root}/my clone' && git pull && npm ci`);
  context.expect(github.requests).toHaveLength(1);
});
