// Both ends of a link in this process, on a fake clock.
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { PassThrough } from 'node:stream';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { HOUR, SECOND } from '../../src/core/duration.ts';
import { connectHost } from '../../src/link/connect.ts';
import { FrameReader, frameOf, MAX_FRAME_LENGTH } from '../../src/link/frames.ts';
import { serveHost } from '../../src/link/pipe.ts';
import { MAX_SESSIONS } from '../../src/link/remote-views.ts';
import { helloFrame, pretendHost, sampleView, viewFrame } from '../rig/pretend-host.ts';

const NOW = 1_800_000_000_000;
const pass = (ms = 0) => vi.advanceTimersByTimeAsync(ms);
const reply = () => ({ do: 'reply', text: 'Yes', id: randomUUID() });

beforeEach(() => {
  vi.useFakeTimers({ now: NOW });
  return () => vi.useRealTimers();
});

/** `far` is the other end of the desk's pipe. */
function desk() {
  const [up, down, views, warnings] = [new PassThrough(), new PassThrough(), new Map(), []];
  const host = connectHost({ input: up, output: down }, { warn: (problem) => warnings.push(problem) });
  host.watch((id, view) => (view ? views.set(id, view) : views.delete(id)));
  onTestFinished(() => host.close());
  return { host, views, warnings, far: { input: down, output: up } };
}

async function told(...frames) {
  const rig = desk();
  rig.far.output.write([helloFrame(), ...frames, frameOf('ready')].join(''));
  await rig.host.ready;
  return rig;
}

async function served(views = [], changes = {}) {
  const rig = desk();
  const [sent, unwatch] = [[], vi.fn()];
  const local = {
    watch(listener) {
      for (const view of views) listener(view.id, view);
      return unwatch;
    },
    send: async (_session, command) => sent.push(command) && { ok: true },
    trace: async () => ({ is: 'not-sent', reason: 'No file tells of it.' }),
    attend() {},
    ...changes,
  };
  const ended = serveHost(local, rig.far);
  onTestFinished(() => void rig.far.input.destroy() || ended);
  await rig.host.ready;
  return { ...rig, sent, unwatch };
}

test.each([1, 5, 1000])('finds messages among banners, CRLF and junk, in chunks of %i', (size) => {
  const text = `Welcome {"nudge\r\n\0\x1b[1mLast login: ${frameOf('a')}{"id":1}\n{${frameOf('b').replace('\n', '\r\n')}$ `;
  const reader = new FrameReader();
  const chunks = text.match(new RegExp(`[^]{1,${size}}`, 'g'));
  expect(chunks.flatMap((chunk) => [...reader.read(chunk)]).map(({ type }) => type)).toEqual(['a', 'b']);
});

test.each([
  ['an older protocol', helloFrame({ protocol: 0, version: '0.1.0' }), /0\.1\.0 there.*Upgrade the other machine/],
  ['a newer one', helloFrame({ protocol: 99 }), /9\.9\.9 there.*Upgrade this machine/],
  ['an escape for a version', helloFrame({ version: '\x1b[2J' }), /not voice-nudge/],
  ['a message with no end', `{"nudge-link":"${'x'.repeat(MAX_FRAME_LENGTH)}`, /too long/],
  ['a damaged message', `${helloFrame()}{"nudge-link":"vi!ew\n`, /damaged/],
  ['silence', '', /does not answer/],
])('a link ends with a reason at %s', async (_what, text, reason) => {
  const { host, far } = desk();
  far.output.write(text);
  await pass(30 * SECOND);
  expect(await host.ready).toBe(false);
  expect((await host.ended).reason).toMatch(reason);
});

describe('a view', () => {
  const deep = JSON.parse(`${'['.repeat(500)}${']'.repeat(500)}`);
  const [wait] = sampleView('a', NOW).waits;
  test.each([
    ["another link's id", { id: 'other/a' }],
    ['a path for an id', { id: '..' }],
    ['a wait of no known kind', { waits: [{ ...wait, kind: 'constructor' }] }],
    ['a schedule that does not rise', { schedule: [0, 0] }],
    ['too many waits', { waits: Array(101).fill(wait) }],
    ['too many words to screen', { waits: Array(50).fill({ ...wait, text: 'x'.repeat(20_000) }) }],
    ['deep nesting', { extra: deep }],
  ])('with %s is left out, and the link goes on', async (_what, changes) => {
    const { views, warnings } = await told(viewFrame(sampleView('a', NOW, changes)), viewFrame(sampleView('b')));
    expect([...views.keys()]).toEqual(['b']);
    expect(warnings).toEqual([expect.stringContaining('is left out')]);
  });

  test('keeps nothing that the desk would act on, and has its words screened again', async () => {
    const text = '\x1b]0;x\x07run with\npassword=hunter2hunter2';
    const view = sampleView('a', NOW, {
      ...{ host: 'other', title: text, unsent: { text: 'Write me down', reason: '' } },
      place: { pid: 1, env: { DISPLAY: ':9', TMUX: '/tmp/x' } },
      waits: [{ ...wait, text, spoken: text, at: NOW * 2, toldAt: NOW }],
    });
    view.prompts[0].session = 'a-local-session';
    const found = (await told(viewFrame(view))).views.get('a');
    expect(found.place).toEqual({ env: {} });
    expect([found.host, found.unsent, found.waits[0].toldAt]).toEqual([undefined, undefined, undefined]);
    expect(found).toMatchObject({ prompts: [{ session: 'a' }], waits: [{ at: NOW }] });
    expect(JSON.stringify([found.title, found.waits[0].text, found.waits[0].spoken])).not.toMatch(/hunter2|\\/);
  });

  test('past the limit of sessions is left out, and that is said once', async () => {
    const frames = Array.from({ length: MAX_SESSIONS + 5 }, (_each, index) => viewFrame(sampleView(`s${index}`)));
    const { views, warnings } = await told(...frames);
    expect([views.size, warnings.length]).toEqual([MAX_SESSIONS, 1]);
  });

  test('with a prompt that is too large still tells of its wait', async () => {
    const view = sampleView('a', NOW);
    view.prompts[0].request.detail = { type: 'input', input: deep };
    expect((await served([view])).views.get('a')).toMatchObject({ prompts: [], waits: [{ kind: 'permission' }] });
  });

  test("keeps its age when the desk's clock is set back", async () => {
    const { far, views } = desk();
    const remote = pretendHost(far, [sampleView('a', NOW)]);
    await pass();
    vi.setSystemTime(NOW - HOUR);
    remote.answers.ping = () => Date.now() + HOUR;
    await pass(10 * SECOND);
    expect(Date.now() - views.get('a').waits[0].reminders.since).toBe(10 * SECOND);
  });
});

test('a flood is read no faster than its share, and a call from a host is ignored', async () => {
  const { far, host } = await told(frameOf('call', { id: 1, method: 'send', args: {} }));
  for (let count = 0; count < 10_000; count++) far.output.write('y\n');
  await pass();
  expect(far.output.isPaused()).toBe(true);
  expect(host.isOpen).toBe(true);
  expect(String(far.input.read())).not.toContain('result');
});

test('an answer of the wrong shape is refused, and an error loses its escapes', async () => {
  const { far, host } = desk();
  const remote = pretendHost(far);
  remote.answers.conversation = () => ({ items: 'many' });
  await expect(host.conversation('a')).rejects.toThrow('not valid');
  const call = host.toolCall('a', 'item');
  await pass();
  far.output.write(frameOf('result', { id: remote.calls.at(-1).id, error: '\x1b[2JGone.' }));
  await expect(call).rejects.toThrow(/^Gone\.$/);
});

test('a host obeys only the calls that it lists', async () => {
  const { host, sent } = await served();
  await expect(host.call('constructor', {})).rejects.toThrow('does not understand');
  expect(await host.send('../a', reply())).toMatchObject({ ok: false });
  expect(await host.send('a', { do: 'record', event: { type: 'forgotten' } })).toMatchObject({ ok: false });
  expect(sent).toEqual([]);
});

test('an idle link stays up, and both ends give up on one that is frozen, with nothing left in it', async () => {
  const { host, views, far, sent, unwatch } = await served([sampleView('a', NOW)]);
  await pass(HOUR);
  expect(views.size).toBe(1);
  far.input.pause();
  const receipt = host.send('a', reply());
  await pass(30 * SECOND);
  expect(await receipt).toEqual({ ok: false, reason: expect.stringContaining('nothing was sent') });
  expect([views.size, host.isOpen, unwatch.mock.calls.length]).toEqual([0, false, 1]);
  expect(String(far.input.read())).not.toContain('reply');
  expect(sent).toEqual([]);
});

test('a command that has lain in the pipe is not obeyed', async () => {
  const { host, sent } = await served();
  const receipt = await host.call('send', { session: 'a', command: reply(), askedAt: NOW - 6 * SECOND });
  expect([receipt.ok, sent]).toEqual([false, []]);
});

test('a later link tells what became of a command, and one that it calls unsent stays so', async () => {
  const [arrived, late] = [reply(), reply()];
  const hook = new EventEmitter();
  const first = await served([], { send: () => once(hook, 'confirmed').then(() => ({ ok: true })) });
  const receipt = first.host.send('a', arrived);
  await pass();
  first.host.close();
  expect(await receipt).toMatchObject({ fate: 'unconfirmed' });
  const { host, sent } = await served();
  const traced = host.trace('a', arrived.id);
  await pass();
  hook.emit('confirmed');
  expect(await traced).toEqual({ is: 'delivered' });
  expect(await host.trace('a', late.id)).toMatchObject({ is: 'not-sent' });
  expect([(await host.send('a', late)).ok, sent]).toEqual([false, []]);
});
