// A tray host that the test steers. The daemon starts it in gjs's place, and it relays both pipes over a socket.
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { linkTo } from '../../rig/panel.ts';
import { until } from '../../rig/until.ts';

const RELAY = `
  const socket = require("net").connect(process.argv[1]);
  socket.write(JSON.stringify({ pid: process.pid, env: process.env, args: process.argv.slice(2) }) + "\\n");
  process.stdin.pipe(socket);
  socket.on("close", () => process.exit(3)).pipe(process.stdout);`;

/** `greet` runs for each host that starts. `runs` has them all, with the lines that each was sent. */
export async function standIn(home, greet = (run) => run.say({ type: 'ready', lacks: {} })) {
  const runs = [];
  const server = createServer((socket) => {
    const lines = createInterface(socket).on('error', () => {});
    lines.once('line', (first) => {
      const run = {
        ...JSON.parse(first),
        lines: [],
        say: (message) => socket.write(`${typeof message === 'string' ? message : JSON.stringify(message)}\n`),
        crash: () => socket.end(),
      };
      lines.on('line', (line) => run.lines.push(line));
      runs.push(run);
      greet(run);
    });
  });
  const path = join(home.root, 'host.sock');
  await once(server.listen(path), 'listening');
  home.onDispose(() => void server.close());
  home.stub('gjs', `exec node -e '${RELAY}' '${path}' "$@"`);
  const views = () => (runs.at(-1)?.lines ?? []).map((line) => JSON.parse(line)).filter(({ type }) => type === 'view');
  return {
    runs,
    views,
    say: (message) => runs.at(-1).say(message),
    /** The latest view, once it `matches`. */
    view: (matches = () => true) => until(() => views().slice(-1).find(matches)),
  };
}

/** Says what the page at this address would say. */
export function pageAt(url) {
  const { searchParams } = new URL(url);
  const shown = { opening: Number(searchParams.get('popover')), prompt: searchParams.get('prompt') ?? undefined };
  return async (change = {}) => {
    const report = { do: 'report', ...shown, height: 300, whole: true, inUse: false, drafts: [], ...change };
    const { call, close } = await linkTo(url);
    await call('act', report).finally(close);
  };
}
