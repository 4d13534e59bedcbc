// The server for paired devices, as their proxy and strangers meet it.
import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { MAX_UNPROVEN } from '../../daemon/outlets/panel/listener.ts';
import { startOutsideServer } from '../../daemon/outlets/panel/outside.ts';
import { startPanelServer } from '../../daemon/outlets/panel/server.ts';
import { checkDevices } from '../../src/cli/doctor/devices.ts';
import { parseAddress, proxyAdvice } from '../../src/cli/panel/address.ts';
import { cardAddress, changeOutside, readOutside } from '../../src/link/panel-devices.ts';
import { openChannel } from '../../src/ui/page/connection/channel.ts';
import { importKey } from '../../src/ui/page/connection/proof.ts';
import { writeWithFolders } from '../rig/home.ts';
import { linkTo } from '../rig/panel.ts';
import { scratchHome } from '../rig/scratch.ts';

const ADDRESS = 'https://desk.example.test';
const [KEY, SECRET] = ['k', 's'].map((letter) => letter.repeat(43));

async function setUp() {
  const { root, paths } = scratchHome();
  for (const name of ['index.html', 'panel.js', 'panel.css']) writeWithFolders(`${root}/${name}`, name);
  const acted = [];
  const backend = {
    subscribe: () => () => {},
    act: (action) => acted.push(action),
  };
  const change = (part) => changeOutside(paths, (outside) => ({ address: ADDRESS, devices: [], ...outside, ...part }));
  async function start() {
    const server = await startOutsideServer({ paths, log() {}, attempt: (_, work) => work() }, backend, root);
    onTestFinished(server.close);
    return server;
  }
  change({});
  const server = await start();
  change({ devices: [{ name: 'iphone', key: KEY, pairedAt: 1, seenAt: 1 }] });
  const { port } = readOutside(paths);
  const dial = (origin = ADDRESS) =>
    new WebSocket(`ws://127.0.0.1:${port}/link`, { origin, headers: { 'user-agent': 'iPhone' } }).on('error', () => {});
  /** As a page at the outside address. Resolves with the key that it would keep, if it is let in. */
  async function visit(key) {
    const socket = Object.defineProperty(dial(), 'url', { value: `${ADDRESS.replace('http', 'ws')}/link` });
    let kept;
    const listeners = {
      onState() {},
      onProven: (proven) => {
        kept = proven;
      },
    };
    const channel = await openChannel(socket, [typeof key === 'string' ? await importKey(key) : key], listeners);
    const act = (action) => channel.call('act', [action]);
    const isIn =
      typeof channel !== 'string' &&
      (await act({ do: 'discard', id: 'a' }).then(
        () => true,
        () => false,
      ));
    return isIn ? { kept, socket, act } : undefined;
  }
  return { root, paths, backend, server, port, change, start, dial, visit };
}

test('a code pairs one device in time, whose own key works until it is revoked', async () => {
  const { paths, server, change, visit } = await setUp();
  change({ invitation: { key: SECRET, expiresAt: Date.now() - 1 } });
  expect(await visit(SECRET)).toBeUndefined();
  change({ invitation: { key: SECRET, expiresAt: Date.now() + 600_000 } });
  const [winner, ...others] = (await Promise.all([visit(SECRET), visit(SECRET)])).filter(Boolean);
  expect([others, await visit(SECRET)]).toEqual([[], undefined]);
  const [first, second] = readOutside(paths).devices;
  expect([first.name, second.name]).toEqual(['iphone', 'iphone-2']);
  expect(await visit(winner.kept)).toBeDefined();
  expect(cardAddress(paths, 'box/a', 'w 1')).toBe(`${ADDRESS}/?card=box%2Fa&about=w+1`);

  const other = await visit(KEY);
  expect(readOutside(paths).devices[0].seenAt).toBeGreaterThan(1);
  change({ devices: [first] });
  server.follow();
  await once(winner.socket, 'close');
  expect(await visit(winner.kept)).toBeUndefined();
  await other.act({ do: 'discard', id: 'a' });
});

test("a device is not at the desk, and neither's key works at the other's port", async () => {
  const { root, backend, port, dial, visit } = await setUp();
  const { act } = await visit(KEY);
  await expect(act({ do: 'jump', session: 'a' })).rejects.toThrow('at the desk');
  await expect(act({ do: 'open-link', address: ADDRESS })).rejects.toThrow('at the desk');

  const desk = await startPanelServer(backend, { assets: root });
  onTestFinished(desk.close);
  expect(await visit(desk.key)).toBeUndefined();
  await expect(linkTo(`http://127.0.0.1:${desk.port}/#${KEY}`)).rejects.toThrow('unproven');
  for (const origin of [`http://127.0.0.1:${port}`, 'https://other.example.test']) {
    expect((await once(dial(origin), 'error'))[0].message).toContain('403');
  }
});

test('connections that prove nothing are bounded, and keep no device out', async () => {
  const { port, dial, visit } = await setUp();
  const before = await visit(KEY);
  const idle = Array.from({ length: MAX_UNPROVEN + 20 }, () =>
    connect(port, '127.0.0.1')
      .on('error', () => {})
      .resume(),
  );
  await expect.poll(() => idle.filter(({ closed }) => closed).length).toBeGreaterThanOrEqual(20);
  expect(await visit(KEY)).toBeDefined();
  await before.act({ do: 'discard', id: 'a' });

  const talker = dial();
  await once(talker, 'open');
  talker.send(JSON.stringify({ nonce: 'a'.repeat(10_000) }));
  expect(await Promise.race([once(talker, 'message'), once(talker, 'close')])).toContain(1006);
});

test('a port that is taken revokes every device, and doctor says so', async () => {
  const { paths, server, port, start, visit } = await setUp();
  await server.close();
  await start();
  expect(await visit(KEY)).toBeDefined();
  expect(checkDevices(paths)).toMatchObject([{ status: 'ok' }]);
  await start();
  expect(readOutside(paths)).toMatchObject({ devices: [], lostPort: port });
  expect(cardAddress(paths, 'a', 'b')).toBeUndefined();
  const fix = expect.stringContaining(`127.0.0.1:${readOutside(paths).port}`);
  expect(checkDevices(paths)).toMatchObject([{ status: 'warn', fix }]);
});

test('an outside address is an https origin', () => {
  for (const given of ['https://Desk.ts.net/', 'desk.ts.net', ' HTTPS://desk.ts.net:443 ']) {
    expect(parseAddress(given)).toBe('https://desk.ts.net');
  }
  for (const given of ['http://a.test', 'https://me:pw@a.test', 'https://a.test/panel', 'https://a;b', '']) {
    expect(() => parseAddress(given), given).toThrow();
  }
  expect(proxyAdvice('https://a.ts.net:8443', 20_001)).toContain(
    'tailscale serve --bg --https=8443 http://127.0.0.1:20001',
  );
});
