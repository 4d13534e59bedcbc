import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hookLine } from '../../../src/install/hook-line.ts';
import { installLauncher } from '../../../src/install/launcher.ts';
import { SYSTEM_NODES } from '../../../src/install/scripts.ts';
import { shellQuote } from '../../../src/system/shell-quote.ts';
import { writeWithFolders } from '../../rig/home.ts';
import { scratchHome } from '../../rig/scratch.ts';

const REPORT = `const { env, argv } = process;
const input = require('node:fs').readFileSync(0, 'utf8');
console.log(JSON.stringify({ input, args: argv.slice(2), env }));`;

/** A HOME with no Node on its PATH, and a launcher whose hook prints what it was given. */
export function homeWithLauncher({ name = 'home', node = process.execPath, hook = REPORT } = {}) {
  const home = scratchHome({ name, env: { PATH: '/nonexistent' } });
  const dist = join(home.home, 'package/dist');
  writeWithFolders(join(dist, 'hook.cjs'), hook);
  writeWithFolders(join(dist, 'cli.js'), `${REPORT} process.exitCode = 3;`);
  installLauncher(home.paths, { node, dist });
  return {
    ...home,
    dist,
    runHook: (env = {}) => home.exec('/bin/sh', ['-c', hookLine('claude')], { input: 'payload', env }),
    /** A Node under HOME that names itself in `FOUND`, and that can claim to be another version. */
    addNode(path, version = process.versions.node) {
      const claim = `Object.defineProperty(process.versions, 'node', { value: '${version}' });`;
      writeWithFolders(join(home.home, `${path}.cjs`), claim);
      const words = [process.execPath, '--require', join(home.home, `${path}.cjs`)].map(shellQuote).join(' ');
      writeWithFolders(join(home.home, path), `#!/bin/sh\nFOUND=${shellQuote(path)} exec ${words} "$@"\n`, 0o755);
    },
    /** The machine's own Node cannot be uninstalled, so the launcher is pointed away from it. */
    hideSystemNodes() {
      const lines = readFileSync(home.paths.launcher, 'utf8').split('\n');
      const hide = (line) => (SYSTEM_NODES.includes(line.trim().split(' ')[0]) ? `/nonexistent${line.trim()}` : line);
      writeFileSync(home.paths.launcher, lines.map(hide).join('\n'));
    },
  };
}
