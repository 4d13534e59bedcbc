// Messages to the socket of a real daemon, while a hook waits there for an answer.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { connect } from 'node:net';
import fc from 'fast-check';
import { daemonStatus } from '../../src/link/client.ts';
import { withSocketPath } from '../../src/link/protocol.ts';
import { readSession } from '../../src/store/store.ts';
import { pretendSession } from '../rig/events.ts';
import { panelOf } from '../rig/panel.ts';
import { chunkSizes, inChunks, mutatedText, mutatedValue, oneOf } from './inputs.ts';

const PIECES = [...'{}[]",:\\\n\r\0 é\ufeff', '\\ud800', '1e999', '"__proto__":{"type":"status"},', '../'];
const TYPES = ['status', 'panel', 'hold', 'remind', 'jump', 'check'];
/** A hold that the daemon takes gets no reply, and the client then hangs up. */
const PATIENCE_MS = 40;
const NO_DESKTOP = /names a session bus/;
const ALLOW = { type: 'allow', scope: 'once' };
const permission = (detail) => ({ kind: 'permission', tool: 'Bash', detail, warnings: [], always: [] });
const REQUESTS = [
  permission({ type: 'command', command: 'git push' }),
  permission({ type: 'edit', file: 'menu.ts', changes: [{ before: 'rye', after: 'spelt' }] }),
  permission({ type: 'input', input: { loaf: 'rye' } }),
  { kind: 'choice', questions: [{ text: 'Which?', options: [{ label: 'Rye' }], multiple: false }] },
  { kind: 'plan', plan: '# Plan', modes: [{ id: 'default', label: 'Yes' }] },
  { kind: 'ask', question: 'Which?' },
  { kind: 'message', text: 'Push it?', finished: false },
];

async function send(path, chunks) {
  const client = withSocketPath(path, (short) => connect({ path: short }));
  let reply = '';
  client.setEncoding('utf8').on('data', (text) => {
    reply += text;
  });
  client.on('error', () => {}).setTimeout(PATIENCE_MS, () => client.destroy());
  const closed = new Promise((resolve) => client.on('close', resolve));
  await once(client, 'connect');
  for (const chunk of chunks) await new Promise((resolve) => client.write(chunk, resolve));
  await closed;
  return reply.endsWith('}\n') ? JSON.parse(reply) : undefined;
}

export async function socket(home) {
  const { paths } = home;
  home.configure({ schedule: ['100h'], speech: { command: ['true'] } });
  const panel = await panelOf(home);
  const [waiting, other] = [pretendSession(home), pretendSession(home)];
  let ending;
  waiting.holdPermission('Bash', { command: 'git push' }).then((result) => {
    ending = result;
  });
  const prompt = await panel.prompt();
  await other.stop('Want me to commit this?');
  const pid = home.daemonPid();

  const holds = [waiting, other].flatMap(({ id }) => {
    const about = readSession(paths, id).waits[0].id;
    const allowance = { call: 'git push', terms: '' };
    return REQUESTS.map((request) => ({ type: 'hold', session: id, about, request, blocks: false, allowance }));
  });
  // `check` is given no display or bus, so that the daemon probes nothing outside its HOME.
  const calls = [...TYPES, 'answer', 'constructor'].map((type) => ({
    type,
    session: other.id,
    env: { TERM_PROGRAM: 'kitty' },
    prompt: prompt.id,
    answer: ALLOW,
  }));
  const message = fc.oneof(oneOf(holds), oneOf(calls));
  const nested = fc.tuple(oneOf(holds), fc.noBias(fc.nat(9000))).map(([hold, depth]) => {
    const text = JSON.stringify({ ...hold, request: REQUESTS[2] });
    return text.replace('"rye"', '['.repeat(depth) + ']'.repeat(depth));
  });

  async function assertUnharmed(text, sizes) {
    const reply = await send(paths.socket, inChunks(Buffer.from(`${text}\n`), sizes));
    assert.equal(reply?.value?.answer, undefined);
    if (reply && 'value' in reply) assert.ok(TYPES.includes(JSON.parse(text.split('\n')[0]).type), 'it was taken');
    assert.equal((await daemonStatus(paths))?.pid, pid);
    assert.equal(ending?.stdout, undefined, 'the waiting hook has ended');
    assert.deepEqual(
      home.log().filter(({ event, outcome }) => event === 'answer' || (event === 'error' && !NO_DESKTOP.test(outcome))),
      [],
    );
    await panel.prompt(({ id }) => id === prompt.id);
  }
  const harmless = (text) => fc.asyncProperty(text, chunkSizes, assertUnharmed);
  return {
    'no value harms the daemon or answers a prompt': harmless(
      mutatedValue(message).map((value) => JSON.stringify(value)),
    ),
    'no broken line does': harmless(
      mutatedText(
        message.map((value) => JSON.stringify(value)),
        PIECES,
      ),
    ),
    'no depth of nesting does': harmless(nested),
  };
}
