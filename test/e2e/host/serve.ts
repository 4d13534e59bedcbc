// A program that serves its HOME's host on its standard streams. Its log goes there too, as a login banner would.
import { serveHost } from '../../../src/link/pipe.ts';
import { findPaths } from '../../../src/system/paths.ts';
import { startBareHost } from './bare-host.ts';

const { host, close } = await startBareHost(findPaths(process.env));
serveHost(host, { input: process.stdin, output: process.stdout });
process.stdin.on('close', () => close().then(() => process.exit(0)));
