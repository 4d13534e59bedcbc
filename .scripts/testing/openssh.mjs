// OpenSSH, for the tests of links. It comes from conda-forge, since a system's package would start a server.
import { existsSync } from 'node:fs';
import { cachedPath, fetchServer } from './conda.mjs';

const OPENSSH = { name: 'openssh', version: '10.5p1', kept: '.' };

/** The folder that holds its `bin` and `libexec`, or undefined when it has not been fetched. */
export const findOpenssh = () => [cachedPath(OPENSSH)].find(existsSync);

/** The server's rig needs Linux. */
export function fetchOpenssh() {
  if (process.platform !== 'linux' || findOpenssh()) return;
  fetchServer(OPENSSH);
  if (!findOpenssh()) console.warn('The tests that need sshd will be skipped. To run them, put micromamba on PATH.');
}
