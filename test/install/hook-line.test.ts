import { expect, test } from 'vitest';
import { hookLine, reachOf } from '../../src/install/hook-line.ts';
import { installLauncher } from '../../src/install/launcher.ts';
import { shellQuote } from '../../src/system/shell-quote.ts';
import { writeWithFolders } from '../rig/home.ts';
import { has } from '../rig/needs.ts';
import { scratchHome } from '../rig/scratch.ts';

const PATH = '.local/share/nudge/hook';
const HOME = "/home/Jo O'Neil";

test.for([
  [hookLine('claude'), 'anywhere'],
  [`${shellQuote(`${HOME}/${PATH}`)} claude`, 'here'],
  [`"${HOME}//${PATH}" claude`, 'here'],
  [`~/${PATH} claude`, 'here'],
  [`$HOME/${PATH} claude`, 'here'],
  [`"$HOME/${PATH}" claude`, 'here'],
  [`"\${HOME}"/${PATH} claude`, 'here'],
  [hookLine('claude').replaceAll('~', '"$HOME"'), 'here'],
  [`'/Users/sam/${PATH}' claude`, 'elsewhere'],
  [`/root/${PATH} claude`, 'elsewhere'],
  [`'~/${PATH}' claude`, 'elsewhere'],
  [`'$HOME/${PATH}' claude`, 'elsewhere'],
  [hookLine('codex'), undefined],
  [`~/${PATH} claude && say done`, undefined],
  [`echo ~/${PATH} claude`, undefined],
  [`~/${PATH}s claude`, undefined],
  ['/opt/nudge/hook claude', undefined],
])('%s works %s', ([command, reach]) => {
  expect(reachOf(command, 'claude', HOME)).toBe(reach);
});

for (const shell of ['sh', 'bash', 'zsh', 'fish', 'tcsh']) {
  if (!has(shell)) continue;
  test(`in ${shell}, the line takes a large payload in silence, and hands it to a launcher that is there`, async () => {
    const home = scratchHome({ name: "Jo O'Neil $x é" });
    // The pipe's writer reports whether its reader took everything.
    const script = '{ head -c 300000 /dev/zero || echo closed >&2; } | "$0" -c "$1"';
    const run = () =>
      home.exec('/bin/sh', ['-c', script, shell, hookLine('codex')], { env: { PATH: process.env.PATH } });
    const silent = { exitCode: 0, stdout: '', stderr: '' };
    expect(await run()).toMatchObject(silent);
    writeWithFolders(home.paths.launcher, '#!/bin/sh\necho "$1" $(wc -c)\n', 0o755);
    expect(await run()).toMatchObject({ ...silent, stdout: 'codex 300000' });
    installLauncher(home.paths, { node: process.execPath, dist: '/nonexistent' });
    expect(await run()).toMatchObject(silent);
  });
}
