import { createHmac } from 'node:crypto';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { startPanelServer } from '../../daemon/outlets/panel/server.ts';
import { Interrupted } from '../../src/ui/page/connection/channel.ts';
import { applyChange, changeBetween, keepUnchanged } from '../../src/ui/panel-changes.ts';
import { BEAT_MS, statementOf } from '../../src/ui/panel-wire.ts';
import { writeWithFolders } from '../rig/home.ts';
import { linkTo } from '../rig/panel.ts';
import { scratchHome } from '../rig/scratch.ts';

async function setUp(last = undefined) {
  const assets = `${scratchHome().root}/assets`;
  for (const name of ['panel.js', 'panel.css', 'private.txt']) writeWithFolders(`${assets}/${name}`, name);
  writeWithFolders(`${assets}/index.html`, '<html>');
  const [listeners, acted] = [new Set(), []];
  let state = { count: 0 };
  const backend = {
    subscribe(listener) {
      listeners.add(listener);
      listener(state);
      return () => listeners.delete(listener);
    },
    async act(action) {
      if (action.stale) throw new Error('That prompt has gone.');
      acted.push(action);
      if (action.endless) await new Promise(() => {});
    },
    conversation: async (...args) => args.map((arg) => typeof arg),
    open: () => acted.push('open'),
  };
  const server = await startPanelServer(backend, { assets, last });
  onTestFinished(server.close);
  const { port } = server;
  async function ask(path, headers = {}) {
    const [response] = await once(get({ host: '127.0.0.1', port, path, headers, agent: false }), 'response');
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  const dial = (headers = {}) => new WebSocket(`ws://127.0.0.1:${port}/link`, { headers });
  function publish(next) {
    state = next;
    for (const listener of listeners) listener(state);
  }
  /** A page, with every state that it has had and all the text that it has been sent since its proof. */
  async function tab() {
    const [states, texts] = [[], []];
    const link = await linkTo(server.url, (next) => states.push(next));
    link.socket.on('message', (data) => texts.push(String(data)));
    await expect.poll(() => states.length).toBe(1);
    return { ...link, states, texts };
  }
  return { server, backend, assets, port, ask, dial, tab, publish, listeners, acted };
}

test('the page needs no key and is under a strict policy, and no other file is served', async () => {
  const { server, backend, assets, ask, port } = await setUp();
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#[\w-]{43}$/);
  rmSync(`${assets}/panel.css`);
  expect(await ask('/?session=a')).toMatchObject({
    status: 200,
    body: expect.stringMatching(/^<html data-build="\w+">$/),
    headers: {
      'content-security-policy': expect.stringMatching(
        `^default-src 'none'; script-src 'self';.*connect-src 'self' ws://127.0.0.1:${port};.*frame-ancestors 'none'`,
      ),
      'x-content-type-options': 'nosniff',
      'cache-control': 'no-store',
    },
  });
  expect((await ask('/panel.js')).headers['content-type']).toContain('text/javascript');
  expect((await ask('/panel.css')).body).toBe('panel.css');
  await expect(startPanelServer(backend, { assets })).rejects.toThrow('panel.css');
  for (const path of ['/private.txt', '/../assets/private.txt', '//', '/link']) {
    expect((await ask(path)).status, path).toBe(404);
  }
});

test('another host or page is refused', async () => {
  const { ask, dial, port } = await setUp();
  for (const headers of [
    { host: `example.com:${port}` },
    { origin: 'https://example.com' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ]) {
    expect((await ask('/', headers)).status).toBe(403);
    expect((await once(dial(headers), 'error'))[0].message).toContain('403');
  }
});

test('without a proof for this very meeting, nothing is read or done', async () => {
  const { server, dial, port, acted } = await setUp();
  const sign = (meeting, key = server.key) =>
    createHmac('sha256', key).update(statementOf('page', meeting)).digest('base64');
  /** Whether the server tells of its state to a page that gives this proof, and then acts. */
  async function isLetIn(prove) {
    const socket = dial();
    await once(socket, 'open');
    socket.send('{"nonce":"same"}');
    const greeting = JSON.parse((await once(socket, 'message'))[0]);
    const meeting = { origin: `http://127.0.0.1:${port}`, pageNonce: 'same', daemonNonce: greeting.nonce };
    socket.send(JSON.stringify({ proof: prove(meeting, greeting) }));
    socket.send(JSON.stringify({ t: 'q', m: 'call', a: ['act', [{}]] }));
    return new Promise((resolve) => socket.on('message', () => resolve(true)).on('close', () => resolve(false)));
  }
  let earlier;
  for (const prove of [
    (meeting) => {
      earlier = sign(meeting);
    },
    () => earlier,
    () => server.key,
    (_, greeting) => greeting.proof,
    (meeting) => sign(meeting, 'another key'),
    (meeting) => sign({ ...meeting, origin: 'http://127.0.0.1:1' }),
  ]) {
    expect(await isLetIn(prove), String(prove)).toBe(false);
  }
  expect(acted).toEqual([]);
  expect(await isLetIn((meeting) => sign(meeting))).toBe(true);
  await expect.poll(() => acted).toEqual([{}]);
});

test('a free port keeps its key, and one that is taken means a new port and key', async () => {
  const { server: first } = await setUp();
  const { server: second } = await setUp(first);
  expect([second.port === first.port, second.key === first.key]).toEqual([false, false]);
  await first.close();
  expect((await setUp(first)).server.url).toBe(first.url);
});

test('a call reaches the daemon, and a failure comes back as a sentence', async () => {
  const { tab, acted, server } = await setUp();
  const { call } = await tab();
  const action = { text: '要'.repeat(50_000) };
  await call('act', action);
  expect(await call('conversation', 'a', undefined)).toEqual(['string', 'undefined']);
  await expect(call('act', { stale: true })).rejects.toThrow('That prompt has gone.');
  await expect(call('act', { text: '要'.repeat(400_000) })).rejects.toThrow('too long');
  for (const name of ['open', 'subscribe', 'constructor']) await expect(call(name)).rejects.toThrow('not understood');
  expect(acted).toEqual([action]);

  const endless = call('act', { endless: true }).catch((error) => error);
  await expect.poll(() => acted.length).toBe(2);
  await server.close();
  expect(await endless).toBeInstanceOf(Interrupted);
  expect(await call('act', {}).catch((error) => error)).not.toBeInstanceOf(Interrupted);
});

test.for(['{', 'null', 'a'.repeat(2 ** 21)])('a page that talks nonsense is hung up on, %#', async (nonsense) => {
  const { tab, listeners } = await setUp();
  const { socket, closed } = await tab();
  socket.send(nonsense);
  await closed;
  await expect.poll(() => listeners.size).toBe(0);
});

test('a large request crosses once, and a page that falls behind gets the newest state', async () => {
  const { tab, publish } = await setUp();
  const { states, texts, call } = await tab();
  await call('act', {});
  const large = (since) => ({ id: 'large', since, request: { text: 'a'.repeat(2 ** 20) } });
  for (let count = 1; count <= 50; count++) publish({ count, prompts: [{ id: `${count}` }, large(count)] });
  await expect.poll(() => states.map(({ count }) => count)).toEqual([0, 1, 50]);
  expect(states[2].prompts[1].request).toBe(states[1].prompts[1].request);
  expect(texts.join('').length).toBeLessThan(2 ** 20 + 2000);
});

test('a page that stops answering is no audience, until it answers again', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { tab, listeners, publish } = await setUp();
  const { socket, states, close } = await tab();
  socket.pause();
  vi.advanceTimersByTime(5 * BEAT_MS);
  expect(listeners.size).toBe(0);
  publish({ count: 1 });
  socket.resume();
  await expect.poll(() => states.at(-1)).toEqual({ count: 1 });
  close();
  await expect.poll(() => listeners.size).toBe(0);
});

test('any change, sent as JSON, turns the old value into the new', () => {
  const key = fc.constantFrom('a', 'b', '0', 'id', 'value', 'length', 'constructor', '__proto__');
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, 0, '', 'a', true),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.array(fc.record({ id: key, a: tie('value') }), { maxLength: 3 }),
      fc.dictionary(key, fc.option(tie('value'), { nil: undefined }), { maxKeys: 3 }),
    ),
  }));
  const overWire = (sent) => sent && JSON.parse(JSON.stringify(sent));
  const canonical = (part) =>
    part && typeof part === 'object'
      ? [
          Array.isArray(part),
          Object.keys(part)
            .sort()
            .map((name) => [name, canonical(part[name])]),
        ]
      : part;
  fc.assert(
    fc.property(fc.array(value, { minLength: 2 }), (values) => {
      let held;
      for (const [index, next] of values.entries()) {
        held = applyChange(held, overWire(changeBetween(values[index - 1], next)));
        expect(canonical(held)).toEqual(canonical(overWire(next)));
      }
    }),
    { numRuns: 2000 },
  );
});

test('what has not changed keeps its identity, wherever it moves', () => {
  const before = { sessions: [{ id: 'a' }, { id: 'b', tool: 'Bash' }], toggles: [{ on: true }] };
  const after = keepUnchanged(before, { sessions: [{ id: 'b' }, { id: 'a' }], toggles: [{ on: true }] });
  expect(after.sessions).toEqual([{ id: 'b' }, { id: 'a' }]);
  expect(after.sessions[1]).toBe(before.sessions[0]);
  expect(after.toggles).toBe(before.toggles);
  expect(keepUnchanged(before, structuredClone(before))).toBe(before);
});
