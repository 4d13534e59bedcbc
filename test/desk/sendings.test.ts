import { randomUUID } from 'node:crypto';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Sendings } from '../../daemon/desk/sendings.ts';
import { wordsPrint } from '../../src/core/fingerprint.ts';
import { scratchHome } from '../rig/scratch.ts';

const REFUSED = { ok: false, reason: 'No.' };
const CHOICE = { kind: 'choice', questions: [{ options: [{ label: 'Paris' }] }, { options: [{ label: 'Tea' }] }] };
const VIEW = { id: 's', exactTitle: 'Fix the login', prompts: [{ id: 'p', request: CHOICE }] };

/** `host.receipt` is what the next sending gets, and `host.traced` what the host's files show. */
function desk() {
  const { paths } = scratchHome();
  const host = {
    receipt: REFUSED,
    traced: { is: 'not-sent', reason: 'Stopped.' },
    sent: [],
    async send(_session, command) {
      host.sent.push(command);
      return host.receipt;
    },
    trace: async () => host.traced,
  };
  const start = () => {
    const sendings = new Sendings({ paths, log() {}, attempt: (_what, work) => work() }, host, () => {});
    sendings.start();
    sendings.see('s', VIEW);
    return sendings;
  };
  return { paths, host, start, sendings: start() };
}

const reply = (sendings, text, id = randomUUID()) => sendings.send('s', { do: 'reply', text, id }, VIEW);
const listed = ({ kept }) => kept.map(({ text, fate }) => `${fate}: ${text}`);
const hearing = (text, at = Date.now()) => ({ ...VIEW, heard: [{ words: wordsPrint(text), at }] });

test.each([
  [{ type: 'text', text: '  Yes' }, ['  Yes']],
  [{ type: 'deny', reason: 'Not on main' }, ['Not on main']],
  [{ type: 'choices', choices: [['Paris', 'Oslo'], ['Paris']] }, ['Oslo\nParis']],
  [{ type: 'choices', choices: [['Paris'], ['Tea']] }, []],
  [{ type: 'deny' }, []],
  [{ type: 'allow', scope: 'once' }, []],
])('of a refused %j, what was typed is kept', async (answer, texts) => {
  const { sendings } = desk();
  await sendings.send('s', { do: 'answer', prompt: 'p', answer }, VIEW);
  expect(sendings.kept.map(({ text }) => text)).toEqual(texts);
});

test('words outlive their session and the desk, each once, until they are delivered or discarded', async () => {
  const { paths, host, start, sendings } = desk();
  const id = randomUUID();
  sendings.see('s', undefined);
  for (const text of ['one', 'two', 'one ']) await reply(sendings, text);
  await reply(sendings, 'three', id);
  expect(statSync(`${paths.sendings}/${id}`).mode & 0o777).toBe(0o600);
  writeFileSync(`${paths.sendings}/${randomUUID()}`, '{"damaged');

  const next = start();
  expect(listed(next).sort()).toEqual(['not-sent: one ', 'not-sent: three', 'not-sent: two']);
  expect(next.kept.find((each) => each.id === id)).toMatchObject({ name: 'Fix the login', reason: 'No.' });
  host.receipt = { ok: true };
  await reply(next, 'one');
  next.discard(id);
  expect(listed(start())).toEqual(['not-sent: two']);
  expect(await next.outcome(id)).toEqual({ is: 'not-sent', reason: 'No.' });
});

test('an id is carried out once, and never after it was said not to have been sent', async () => {
  const { host, start, sendings } = desk();
  const [id, late] = [randomUUID(), randomUUID()];
  host.receipt = { ok: true };
  const all = [reply(sendings, 'Yes', id), reply(sendings, 'Yes', id), sendings.outcome(id)];
  expect([...(await Promise.all(all)), await reply(start(), 'Yes', id)]).toEqual(Array(4).fill({ is: 'delivered' }));
  expect([(await sendings.outcome(late)).is, (await reply(sendings, 'No', late)).is]).toEqual(['not-sent', 'not-sent']);
  expect(host.sent).toHaveLength(1);
  await expect(sendings.outcome('../daemon.json')).rejects.toThrow('not the id');
});

test.each(['not-sent', 'unconfirmed', 'queued'])(
  '%s words go once the session takes them, and no others',
  async (is) => {
    const { host, sendings } = desk();
    host.receipt = { ...REFUSED, fate: is === 'not-sent' ? undefined : is };
    await reply(sendings, '\tGo on');
    for (const view of [hearing('Stop'), hearing('Go on', 1)]) sendings.see('s', view);
    expect(listed(sendings)).toEqual([`${is}: \tGo on`]);
    sendings.see('s', hearing('<pasted_content id="a">\n    Go on \n</pasted_content id="a">'));
    expect(sendings.kept).toEqual([]);
  },
);

test('a queued reply is not queued again, and a later failure does not hide one that may have arrived', async () => {
  const { host, sendings } = desk();
  host.receipt = { ...REFUSED, fate: 'queued' };
  await reply(sendings, 'one');
  expect([(await reply(sendings, 'one')).is, host.sent.length]).toEqual(['queued', 1]);
  for (const fate of ['unconfirmed', undefined]) {
    host.receipt = { ...REFUSED, fate };
    await reply(sendings, 'two');
  }
  expect(listed(sendings)).toEqual(['queued: one', 'unconfirmed: two']);
});

test.each([
  [{ is: 'delivered' }, []],
  [{ is: 'not-sent', reason: 'Stopped.' }, ['not-sent: Yes']],
])('the next desk lists a sending that was under way only once it knows that it was %j', async (traced, kept) => {
  const { host, start, sendings } = desk();
  const id = randomUUID();
  Object.assign(host, { receipt: new Promise(() => {}), traced });
  void reply(sendings, 'Yes', id);
  const next = start();
  expect([next.kept, await next.outcome(id), listed(next)]).toEqual([[], traced, kept]);
});

test("a popover's drafts are kept apart, and words that were added to are kept once", () => {
  const { sendings } = desk();
  for (const text of ['one', 'two', 'two', 'one more', ' ']) sendings.keep('s', text, 'Closed.');
  expect(listed(sendings)).toEqual(['not-sent: two', 'not-sent: one more']);
});

test('answers that were delivered do not pile up, and push no words out', async () => {
  const { paths, host, start, sendings } = desk();
  await reply(sendings, 'kept');
  for (const id of Array.from({ length: 510 }, () => randomUUID())) {
    const entry = { id, session: 's', name: '', at: Date.now(), outcome: { is: 'delivered' } };
    writeFileSync(`${paths.sendings}/${id}`, JSON.stringify(entry));
  }
  const next = start();
  host.receipt = { ok: true };
  await reply(next, 'Yes');
  expect([readdirSync(paths.sendings).length, listed(next)]).toEqual([501, ['not-sent: kept']]);
});

test('a desk that stops lets a sending finish, and keeps the words that come after', async () => {
  const { host, start, sendings } = desk();
  const id = randomUUID();
  host.receipt = new Promise((resolve) => setImmediate(resolve, { ok: true }));
  void reply(sendings, 'one', id);
  await sendings.close();
  await reply(sendings, 'two');
  const next = start();
  expect([await next.outcome(id), listed(next), host.sent.length]).toEqual([{ is: 'delivered' }, ['not-sent: two'], 1]);
});
