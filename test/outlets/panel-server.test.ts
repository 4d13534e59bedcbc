import { once } from 'node:events';
import { request } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { startPanelServer } from '../../daemon/outlets/panel/server.ts';
import { writeWithFolders } from '../rig/home.ts';
import { scratchHome } from '../rig/scratch.ts';

async function setUp() {
  const assets = `${scratchHome().root}/assets`;
  for (const name of ['index.html', 'panel.js', 'private.txt']) writeWithFolders(`${assets}/${name}`, name);
  const [listeners, acted] = [new Set(), []];
  const backend = {
    subscribe(listener) {
      listeners.add(listener);
      listener({ count: 0 });
      return () => listeners.delete(listener);
    },
    async act(action) {
      if (action.stale) throw new Error('That prompt has gone.');
      acted.push(action);
    },
  };
  const server = await startPanelServer(backend, { assets });
  onTestFinished(server.close);
  const { hostname, port, hash, origin } = new URL(server.url);
  const authorization = `Bearer ${hash.slice(1)}`;
  async function open(path, headers = {}, body = undefined) {
    const method = body === undefined ? 'GET' : 'POST';
    const sent = request({ hostname, port, path, method, headers: { authorization, ...headers }, agent: false });
    return (await once(sent.end(body), 'response'))[0];
  }
  async function ask(...args) {
    const response = await open(...args);
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  const publish = (state) => [...listeners].map((listener) => listener(state));
  return { server, port, origin, authorization, open, ask, publish, listeners, acted };
}

test('the page needs no token and is under a strict policy, and no other file is served', async () => {
  const { server, ask } = await setUp();
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#[\w-]{43}$/);
  expect(await ask('/', { authorization: '' })).toMatchObject({
    status: 200,
    body: 'index.html',
    headers: {
      'content-security-policy': expect.stringMatching(
        /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
      ),
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    },
  });
  expect((await ask('/panel.js')).headers['content-type']).toContain('text/javascript');
  expect(await ask('/panel.css')).toMatchObject({ status: 500, body: expect.stringContaining('panel.css') });
  for (const path of ['/private.txt', '/../assets/private.txt', '//', '/api/action']) {
    expect((await ask(path)).status, path).toBe(404);
  }
});

test('without the token, or from another host or page, nothing is read or done', async () => {
  const { ask, port, authorization, acted, listeners } = await setUp();
  for (const [headers, status] of [
    [{ authorization: '' }, 401],
    [{ authorization: `Bearer ${'é'.repeat(43)}` }, 401],
    [{ authorization: authorization.slice(0, -1) }, 401],
    [{ authorization: (await setUp()).authorization }, 401],
    [{ host: `example.com:${port}` }, 403],
    [{ origin: 'https://example.com' }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
  ]) {
    for (const answer of [await ask('/api/state', headers), await ask('/api/action', headers, '{}')]) {
      expect(answer.status, JSON.stringify(headers)).toBe(status);
      expect(answer.headers).not.toHaveProperty('access-control-allow-origin');
    }
  }
  expect([acted, listeners.size]).toEqual([[], 0]);
});

test('an action reaches the daemon, and a failure comes back as a sentence', async () => {
  const { ask, origin, acted } = await setUp();
  const act = (body) => ask('/api/action', { origin }, body);
  const action = { text: '要'.repeat(50_000) };
  expect((await act(JSON.stringify(action))).status).toBe(204);
  expect(await act('{"stale":true}')).toMatchObject({ status: 409, body: '{"error":"That prompt has gone."}' });
  expect((await act('{')).status).toBe(400);
  expect((await act(JSON.stringify({ text: 'a'.repeat(2 ** 21) }))).status).toBe(413);
  expect(acted).toEqual([action]);
});

test('a reader that falls behind gets the newest state, and one that goes is forgotten', async () => {
  const { open, publish, listeners, server } = await setUp();
  const response = await open('/api/state');
  const padding = 'a'.repeat(100_000);
  for (let count = 1; count <= 500; count++) publish({ count, padding });
  const counts = [];
  for await (const line of createInterface(response)) {
    if (line) counts.push(JSON.parse(line).count);
    if (counts.at(-1) === 500) break;
  }
  expect(counts).toEqual([0, 1, 500]);
  response.on('error', () => {}).destroy();
  await expect.poll(() => listeners.size).toBe(0);

  (await open('/api/state')).on('error', () => {});
  await server.close();
  await expect.poll(() => listeners.size).toBe(0);
});
