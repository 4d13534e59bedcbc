// The real ntfy server, for the tests of push. It comes from conda-forge, where micromamba is installed.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cachedPath, fetchServer } from './conda.mjs';

const NTFY = { name: 'ntfy', version: '2.21.0' };

/** Some programs of this name cannot serve: a Python notifier, and ntfy's own build for macOS. */
const canServe = (/** @type {string} */ program) =>
  existsSync(program) &&
  spawnSync(program, ['serve', '--help'], { encoding: 'utf8' }).stdout?.includes('--listen-http');

/** The server's executable, or undefined when there is none. */
export function findNtfy() {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return [cachedPath(NTFY), ...folders.map((folder) => join(folder, 'ntfy'))].find(canServe);
}

/** Fetches the server if it is missing, and says so if it cannot. */
export function fetchNtfy() {
  if (findNtfy()) return;
  fetchServer(NTFY);
  if (findNtfy()) return;
  console.warn('The tests that need the ntfy server will be skipped. To run them, put ntfy or micromamba on PATH.');
}
