import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { homeWithLauncher } from './launcher-home.ts';

const GONE = '/nonexistent/v20/bin/node';
const SILENT = { exitCode: 0, stdout: '', stderr: '' };
const report = ({ stdout }) => JSON.parse(stdout);

test.for(['home', "Jo O'Neil $x é", 'a"b`c`\\d*'])(
  'the installed command runs under HOME %s, with no PATH',
  async (name) => {
    const home = homeWithLauncher({ name });
    expect(report(await home.runHook())).toMatchObject({
      input: 'payload',
      args: ['claude'],
      env: { NUDGE_CONFIG_DIR: home.paths.config, NUDGE_STATE_DIR: home.paths.state },
    });
  },
);

test('the hook is told which process called the launcher', async () => {
  const home = homeWithLauncher();
  const result = await home.exec(home.paths.launcher, ['claude'], { input: '' });
  expect(report(result).env.NUDGE_CALLER).toBe(String(process.pid));
});

test('a project’s NODE_OPTIONS cannot break the hook', async () => {
  const result = await homeWithLauncher().runHook({ NODE_OPTIONS: '--require ./missing.js' });
  expect(report(result).input).toBe('payload');
});

test.for([
  '.nvm/versions/node/v22.1.0/bin/node',
  '.local/share/fnm/node-versions/v22.1.0/installation/bin/node',
  'Library/Application Support/fnm/node-versions/v22.1.0/installation/bin/node',
  '.volta/tools/image/node/22.1.0/bin/node',
  '.asdf/installs/nodejs/22.1.0/bin/node',
  '.local/share/mise/installs/node/22.1.0/bin/node',
])('when an upgrade has moved Node, it is found at ~/%s', async (path) => {
  const home = homeWithLauncher({ name: "Jo O'Neil", node: GONE });
  home.addNode(path);
  expect(report(await home.runHook())).toMatchObject({ input: 'payload', env: { FOUND: path } });
});

test.for([
  ['20.19.0', 'on-path/node'],
  ['20.18.3', '.nvm/versions/node/v22.1.0/bin/node'],
])('with Node %s on PATH, the search settles on ~/%s', async ([version, expected]) => {
  const home = homeWithLauncher({ node: GONE });
  home.addNode('on-path/node', version);
  home.addNode('.nvm/versions/node/v18.20.0/bin/node', '18.20.0');
  home.addNode('.nvm/versions/node/v22.1.0/bin/node');
  expect(report(await home.runHook({ PATH: join(home.home, 'on-path') })).env.FOUND).toBe(expected);
});

test('a file named node in the project is not run, even with a relative PATH', async () => {
  const home = homeWithLauncher({ node: GONE });
  home.addNode('project/node');
  home.addNode('.nvm/versions/node/v22.1.0/bin/node');
  expect(report(await home.runHook({ PATH: '.' })).env.FOUND).toContain('.nvm');
});

test('with no Node at all, the hook exits 0 in silence', async () => {
  const home = homeWithLauncher({ node: GONE });
  home.hideSystemNodes();
  expect(await home.runHook()).toMatchObject(SILENT);
});

test('with the package gone, the hook exits 0 in silence and the command says why it cannot run', async () => {
  const home = homeWithLauncher();
  rmSync(home.dist, { recursive: true });
  expect(await home.runHook()).toMatchObject(SILENT);
  const result = await home.exec(join(home.paths.bin, 'nudge'), ['status']);
  expect(result).toMatchObject({ exitCode: 127, stderr: expect.stringContaining(`${home.dist}/cli.js is gone`) });
});

test.for(["process.kill(process.pid, 'SIGKILL')", "throw new Error('broken')", 'process.exit(2)'])(
  'a hook that ends by %s is a silent success',
  async (hook) => {
    expect(await homeWithLauncher({ hook }).runHook()).toMatchObject(SILENT);
  },
);

test('the nudge shim finds Node too, and passes on arguments, input and the exit code', async () => {
  const home = homeWithLauncher({ node: GONE });
  home.addNode('.nvm/versions/node/v22.1.0/bin/node');
  const result = await home.exec(join(home.paths.bin, 'nudge'), ['note', 'a  $b *'], { input: 'text' });
  expect(report(result)).toMatchObject({ input: 'text', args: ['note', 'a  $b *'] });
  expect(result.exitCode).toBe(3);
});

test('a Node that does not know the flag for a fast start still runs the hook', async () => {
  const home = homeWithLauncher({ node: GONE });
  home.stub('node', `case $1 in --no-*) exit 9 ;; esac\nexec '${process.execPath}' "$@"`);
  expect(report(await home.runHook({ PATH: home.env.PATH })).input).toBe('payload');
});
