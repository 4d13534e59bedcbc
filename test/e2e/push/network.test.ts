// Outgoing requests, through a real proxy to a real TLS server under a private authority.
import { spawn } from 'node:child_process';
import dns from 'node:dns';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { request, useNetwork, whyUnreachable } from '../../../src/system/http.ts';
import { proxyFor } from '../../../src/system/proxy.ts';
import { makeCertificates } from '../../rig/certificates.ts';
import { pretendSession } from '../../rig/events.ts';
import { readOr } from '../../rig/home.ts';
import { has } from '../../rig/needs.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';
import { backdate } from '../daemon/listen.ts';

const PASSWORD = 'p@ss%quokka';
const canTest = process.platform === 'linux' && has('openssl');

async function listen(server, host = '127.0.0.1') {
  await once(server.listen(0, host), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

/** Only the proxy knows where `server.example.test` is. */
async function setUp() {
  const home = scratchHome();
  const { caFile, cert, key } = await makeCertificates(home);
  const [requests, asked] = [[], []];
  const port = await listen(
    createTlsServer({ cert, key }, ({ url, headers }, response) => {
      requests.push({ url, headers });
      if (url === '/stream') return response.write('first');
      response.end(JSON.stringify({ tag_name: 'v0.0.1', assets: [] }));
    }),
  );
  const proxy = createServer(({ url }, response) => response.end(url));
  proxy.on('connect', ({ url, headers }, client) => {
    asked.push(url);
    client.on('error', () => {});
    if (url.startsWith('silent.')) return client.resume().on('end', () => client.end());
    if (headers['proxy-authorization'] !== `Basic ${btoa(`me:${PASSWORD}`)}`)
      return client.end('HTTP/1.1 407 No\r\n\r\n');
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(client);
  });
  const host = `127.0.0.1:${await listen(proxy)}`;
  onTestFinished(() => useNetwork(() => ({})));
  return { home, caFile, requests, asked, host, proxy: `http://me:${encodeURIComponent(PASSWORD)}@${host}` };
}

test.for([
  ['https://a.example.com', '', true],
  ['https://a.example.com', 'other.org, EXAMPLE.com', false],
  ['https://example.com', '.example.com', false],
  ['https://a.example.com', '*.example.com', false],
  ['https://badexample.com', 'example.com', true],
  ['https://example.com', 'example.com:443', false],
  ['https://example.com:8443', 'example.com:443', true],
  ['https://example.com', '*', false],
  ['https://10.1.2.3', '10.0.0.0/8', false],
  ['https://11.1.2.3', '10.0.0.0/8 11.0.0.0/99 11.0.0.0/ 2.3', true],
  ['https://[fd00::1]', 'fd00::/8', false],
  ['https://[fd00::1]:8443', '[fd00::1]:8443', false],
  ['https://localhost', '', false],
  ['https://[::1]', '', false],
  ['http://example.com', '', false],
])('%s with NO_PROXY=%s goes through HTTPS_PROXY: %s', ([url, noProxy, isProxied]) => {
  expect(proxyFor(new URL(url), { httpsProxy: 'proxy:3128', noProxy })).toBe(
    isProxied ? 'http://proxy:3128' : undefined,
  );
});

test.skipIf(!canTest)('a request streams through the proxy, and a failure is named without its password', async () => {
  const { caFile, proxy, host, asked, requests } = await setUp();
  function get(url, network, signal = new AbortController().signal) {
    useNetwork(() => network);
    return request(url, { signal });
  }
  const url = 'https://server.example.test/stream';
  const stop = new AbortController();
  const stream = await get(url, { httpsProxy: proxy, caFile }, stop.signal);
  expect(String(await once(stream, 'data'))).toBe('first');
  expect(requests[0].headers['proxy-authorization']).toBeUndefined();
  stop.abort();
  await expect(text(stream)).rejects.toThrow();
  expect(await text(await get('http://plain.example.test/a', { httpProxy: proxy }))).toBe(
    'http://plain.example.test/a',
  );

  for (const [network, cause] of [
    [{ httpsProxy: proxy }, 'UNABLE_TO_VERIFY_LEAF_SIGNATURE'],
    [{ httpsProxy: proxy, caFile: `${caFile}.gone` }, `the certificates in ${caFile}.gone cannot be read`],
    [{ httpsProxy: `me:wrong@${host}`, caFile }, 'the proxy answered HTTP 407'],
    [{ httpsProxy: `socks5://me:secret@${host}` }, "the proxy's address is not a valid http:// or https:// one"],
  ]) {
    expect(await get(url, network).catch(whyUnreachable)).toBe(cause);
  }
  expect(await get('https://other.test/', { httpsProxy: proxy, caFile }).catch(whyUnreachable)).toMatch('ALTNAME');

  const patience = new AbortController();
  const silent = get('https://silent.example.test/', { httpsProxy: proxy }, patience.signal).catch(whyUnreachable);
  await until(() => asked.includes('silent.example.test:443'));
  patience.abort();
  expect(await silent).toBe('ABORT_ERR');
});

/** With its backlog full, it drops each new connection's first packet until it is told to go on. */
const SLOW_SERVER = `const server = require('http').createServer((_, response) => response.end('slow'));
server.listen({ port: 0, host: '127.0.0.1', backlog: 1 }, () => {
  console.log(server.address().port);
  require('fs').readFileSync(0);
});`;

test.skipIf(!canTest)('a first address that loses a packet is not given up for a dead second one', async () => {
  const server = spawn(process.execPath, ['-e', SLOW_SERVER]);
  onTestFinished(() => void server.kill());
  const port = Number(await once(server.stdout, 'data'));
  const fillers = [1, 2].map(() => connect(port, '127.0.0.1').on('error', () => {}));
  await Promise.all(fillers.map((filler) => once(filler, 'connect')));
  const addresses = ['127.0.0.1', '127.0.0.2'].map((address) => ({ address, family: 4 }));
  const lookup = vi
    .spyOn(dns, 'lookup')
    .mockImplementation((_name, _options, done) => setImmediate(done, null, addresses));
  onTestFinished(() => lookup.mockRestore());

  const response = request(`http://slow.example.test:${port}/`, { signal: new AbortController().signal });
  // Node's own patience, for comparison.
  await once(connect(port, 'slow.example.test'), 'error');
  server.stdin.end();
  expect(await text(await response)).toBe('slow');
});

test.skipIf(!canTest)(
  "the daemon has its starter's proxy and certificates, or those in config.json, and doctor tells",
  async () => {
    const { home, caFile, proxy, requests } = await setUp();
    const env = { https_proxy: proxy, NODE_EXTRA_CA_CERTS: caFile };
    const childEnv = `${home.root}/child-env`;
    const settings = {
      push: { webhook: { url: 'https://server.example.test/hook' } },
      update: { repository: 'a/b', api: 'https://server.example.test' },
      speech: { command: ['/bin/sh', '-c', 'env > "$0"', childEnv] },
    };
    home.configure(settings);
    const session = pretendSession(home, { env: { ...env, SSH_CONNECTION: '127.0.0.1 50000 127.0.0.1 22' } });
    await session.stop('Should I deploy it?');
    backdate(home, session.id, 5);
    await until(() => requests.some(({ url }) => url === '/hook') && readOr(childEnv));

    const updated = await home.nudge(['update'], {
      env: { HTTPS_PROXY: proxy, NODE_EXTRA_CA_CERTS: caFile, DEBUG: '*' },
    });
    expect(updated.stdout).toContain('Latest:  0.0.1');

    const { stdout: unlike } = await home.nudge(['doctor'], { env: { HTTPS_PROXY: `${proxy}/other` } });
    expect(unlike).toMatch(/OK +Push \(webhook\)/);
    expect(unlike).toMatch(/WARN +Network: .* in HTTPS_PROXY, NODE_EXTRA_CA_CERTS\n.*network\.proxy/);
    const { stdout: stored } = await home.exec('grep', ['-rl', 'quokka', home.paths.state, childEnv]);
    expect([stored, /quokka/.test(unlike + updated.stderr)]).toEqual(['', false]);

    home.configure({ ...settings, network: { proxy, caFile: '' } });
    const { stdout: settled } = await home.nudge(['doctor'], { env });
    expect(settled).toMatch(/FAIL +Push \(webhook\): .*UNABLE_TO_VERIFY/);
    expect(settled).not.toContain('Network');
  },
);
