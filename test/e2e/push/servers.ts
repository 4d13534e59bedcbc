// What a push can be sent to, on loopback.
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { findNtfy } from '../../../.scripts/testing/ntfy.mjs';
import { until } from '../../rig/until.ts';

const program = findNtfy();
export const hasNtfy = program !== undefined;

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `127.0.0.1:${server.address().port}`;
}

/** Gives each request the next of `replies`, and repeats the last. A reply is `[status, headers]`, 'hang' or 'drop'. */
export async function startWebhook(onFinished, ...replies) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming).catch(() => undefined);
    if (body === undefined) return;
    const reply = replies[requests.length] ?? replies.at(-1) ?? [200];
    const request = { path: incoming.url, headers: incoming.headers, body, open: true };
    requests.push(request);
    response.on('close', () => {
      request.open = false;
    });
    if (reply === 'drop') response.destroy();
    else if (reply !== 'hang') response.writeHead(...reply).end();
  });
  onFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://${await listen(server)}/hook`, requests };
}

/** The real server, with `settings` as its server.yml. It ends with the HOME. */
export async function startNtfy(home, settings = {}) {
  const placeholder = createServer();
  const address = await listen(placeholder);
  await once(placeholder.close(), 'close');
  const config = join(home.root, 'server.yml');
  writeFileSync(config, JSON.stringify({ 'listen-http': address, ...settings }));
  let server;
  const start = () => {
    server = home.exec(program, ['serve', '--config', config]);
    return until(() => fetch(`http://${address}/v1/health`).catch(() => false));
  };
  const stop = async () => {
    server.kill('SIGKILL');
    await server;
  };
  home.onDispose(stop);
  await start();
  const url = `http://${address}/desk`;
  return {
    url,
    start,
    stop,
    server: `http://${address}`,
    /** `ntfy user …` and the like, on this server's database. */
    admin: ([command, ...args], env = {}) =>
      home.exec(program, [command, '--config', config, ...args], { env, reject: true }),
    /** What a phone that subscribes to the topic gets. */
    async messages(headers = {}, topic = url) {
      const lines = await (await fetch(`${topic}/json?poll=1`, { headers })).text();
      return lines
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    },
  };
}
