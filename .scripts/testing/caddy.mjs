// A real reverse proxy, for the tests of paired devices.
import { existsSync } from 'node:fs';
import { cachedPath, fetchServer } from './conda.mjs';

const CADDY = { name: 'caddy', version: '2.11.2' };

export const findCaddy = () => [cachedPath(CADDY)].find(existsSync);

export function fetchCaddy() {
  if (!findCaddy()) fetchServer(CADDY);
  if (!findCaddy()) console.warn('The test that needs Caddy will be skipped. To run it, put micromamba on PATH.');
}
