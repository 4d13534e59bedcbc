import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { overHandle, overNet } from '../../src/link/exchange.ts';
import { scratchHome } from '../rig/scratch.ts';

/** Far more than a socket takes at once, with characters that a chunk's end can split. */
const LARGE = `${'é€😀'.repeat(200_000)}\n`;

async function listening(serve) {
  const path = join(scratchHome().root, 's');
  const server = createServer((client) => serve(client.on('error', () => {})));
  onTestFinished(() => server.close());
  await once(server.listen(path), 'listening');
  return path;
}

describe.each([
  ['the handle', overHandle],
  ['node:net', overNet],
])('an exchange over %s', (_name, exchange) => {
  const send = (path, request, whenStarted = (_hangUp) => {}, whenHeard = (_hangUp) => {}) =>
    new Promise((resolve) => {
      const chunks = [];
      const hangUp = exchange(path, request, {
        onData: (chunk) => chunks.push(chunk) && whenHeard(hangUp),
        onEnd: (wasConnected) => resolve({ wasConnected, reply: Buffer.concat(chunks).toString() }),
      });
      whenStarted(hangUp);
    });

  test('carries a large request and a large reply', async () => {
    const path = await listening((client) =>
      client.on('data', (chunk) => (chunk.at(-1) === 10 ? client.end(chunk) : client.write(chunk))),
    );
    expect(await send(path, LARGE)).toEqual({ wasConnected: true, reply: LARGE });
  });

  test('tells nobody listening from a server that drops it', async () => {
    const path = await listening((client) => client.destroy());
    expect(await send(`${path}-absent`, 'a\n')).toEqual({ wasConnected: false, reply: '' });
    expect(await send(path, LARGE)).toEqual({ wasConnected: true, reply: '' });
  });

  test('can be hung up at any moment, and twice', async () => {
    const path = await listening((client) => client.resume().write('\n'));
    const twice = (hangUp) => [hangUp(), hangUp()];
    expect(await send(path, 'a\n', twice)).toEqual({ wasConnected: false, reply: '' });
    expect(await send(path, LARGE, undefined, twice)).toEqual({ wasConnected: true, reply: '\n' });
  });
});
