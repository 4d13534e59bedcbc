import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkPush, sendPush } from '../../../src/push/index.ts';
import { requestsFor } from '../../../src/push/services.ts';
import { scratchHome } from '../../rig/scratch.ts';
import { until } from '../../rig/until.ts';
import { hasNtfy, startNtfy, startWebhook } from './servers.ts';

const MESSAGE = { session: 'abc', name: 'shop', label: 'Needs your input', text: 'Deploy?', waitingMs: 300_000 };
const HASTY = { timeoutMs: 60_000, pausesMs: [1, 1] };

const settings = (given) => ({ ntfy: {}, webhook: {}, includeText: true, ...given });
const send = (given, message = {}, patience = HASTY, signal = new AbortController().signal) =>
  sendPush(settings(given), { ...MESSAGE, ...message }, signal, patience);

test('a nudge with no name is headed by its label alone', () => {
  const [{ body }] = requestsFor(settings({ webhook: { url: 'https://example.com/hook' } }), { ...MESSAGE, name: '' });
  expect(JSON.parse(body).text).toMatch(/^Needs your input\n/);
});

describe('the whole title and the project', () => {
  const title = 'Refund the order of the customer in Elm Street';
  const bodyFor = (given, caption = `${title} · till`) => {
    const message = { ...MESSAGE, name: 'Refund the order', whole: { title, project: 'till', caption } };
    return JSON.parse(requestsFor(settings(given), message)[0].body);
  };
  const webhook = { url: 'https://example.com/hook' };

  test('go where the question goes', () => {
    expect(bodyFor({ webhook, includeText: undefined })).toMatchObject({
      text: `${title} · till: Needs your input\nDeploy?\nWaiting for 5 minutes.`,
      name: 'Refund the order',
      title,
      project: 'till',
    });
  });

  test.for([
    { webhook, includeText: false },
    { webhook: { url: 'https://ntfy.sh/open' }, includeText: undefined },
  ])('stay here with %j', (given) => {
    const body = bodyFor(given);
    expect(body.text).toBe('Refund the order: Needs your input\nWaiting for 5 minutes.');
    expect(JSON.stringify(body)).not.toMatch(/Elm|till/);
  });

  test('open the body when they would crowd the label out of the heading', () => {
    const caption = '请'.repeat(90);
    expect(bodyFor({ webhook }, caption).text).toContain(`Refund the order: Needs your input\n${caption}\nDeploy?`);
  });
});

describe.skipIf(!hasNtfy)('the real ntfy server', () => {
  test('shows any title and text as they were, and a long text as a message', async () => {
    const { url, messages } = await startNtfy(scratchHome());
    const text = '要部署吗? {{.x}} "C:\\new" 🚀';
    expect(await send({ ntfy: { url, priority: 4 } }, { name: 'Café 登录\r\nX-Delay: 1h', text })).toEqual([]);
    expect(await send({ ntfy: { url: `${url}/` } }, { name: '🚀'.repeat(900), text: '🚀'.repeat(9000) })).toEqual([]);

    const [plain, long] = await messages();
    expect(plain).toMatchObject({
      title: 'Café 登录 X-Delay: 1h: Needs your input',
      message: `${text}\nWaiting for 5 minutes.`,
      priority: 4,
    });
    expect(long.title).toMatch(/^🚀+…$/u);
    expect(long.message).toMatch(/^🚀+…\nWaiting for 5 minutes\.$/u);
  });

  test("takes a card's link and a quiet push, and shows no Markdown beside buttons", async () => {
    const { url, messages } = await startNtfy(scratchHome());
    const link = 'https://desk.example/#/card/caf%C3%A9';
    const ntfy = { id: 'one', link, isQuiet: true, buttons: [{ label: 'Sí, "ya"; 好', token: 't' }] };
    expect(await send({ ntfy: { url: `${url}?markdown=yes`, priority: 5 } }, { ntfy })).toEqual([]);
    const [shown] = await messages();
    expect(shown).toMatchObject({ sequence_id: 'one', click: link, priority: 2, actions: [{ label: 'Sí, "ya"; 好' }] });
    expect(shown.content_type).toBeUndefined();
  });

  test('takes a token or a password, and a wrong one is neither retried nor quoted', async () => {
    const home = scratchHome();
    const auth = { 'auth-file': join(home.root, 'users.db'), 'auth-default-access': 'deny-all' };
    const { url, admin } = await startNtfy(home, auth);
    await admin(['user', 'add', '--role=admin', 'owner'], { NTFY_PASSWORD: 'p@ss' });
    const { stdout, stderr } = await admin(['token', 'add', 'owner']);
    const [token] = /tk_\w+/.exec(stdout + stderr);

    expect(await send({ ntfy: { url, token } })).toEqual([]);
    expect(await send({ ntfy: { url: url.replace('//', '//owner:p%40ss@') } })).toEqual([]);
    expect(await send({ ntfy: { url } })).toEqual(['ntfy: HTTP 403 Forbidden']);
    expect(await send({ ntfy: { url, token: `tk_${'x'.repeat(29)}` } })).toEqual(['ntfy: HTTP 401 Unauthorized']);
  });

  test('gets no text in any field without a login, until the person asks for it', async () => {
    const { url, messages } = await startNtfy(scratchHome());
    const text = 'Ship to 12 Elm Street?';
    for (const includeText of [undefined, true]) await send({ ntfy: { url }, includeText }, { text });

    const [unset, asked] = await messages();
    expect(unset).toMatchObject({ title: 'shop: Needs your input', message: 'Waiting for 5 minutes.' });
    expect(JSON.stringify(unset)).not.toContain('Elm');
    expect(asked.message).toContain(text);
  });

  test('gets the text by each kind of login', async () => {
    const home = scratchHome();
    const auth = { 'auth-file': join(home.root, 'users.db'), 'auth-default-access': 'deny-all' };
    const { url, admin, messages } = await startNtfy(home, auth);
    await admin(['user', 'add', '--role=admin', 'owner'], { NTFY_PASSWORD: 'pass' });
    const { stdout, stderr } = await admin(['token', 'add', 'owner']);
    const [token] = /tk_\w+/.exec(stdout + stderr);
    const authorization = `Bearer ${token}`;
    const inQuery = `${url}?auth=${Buffer.from(authorization).toString('base64url')}`;

    for (const ntfy of [{ url, token }, { url: url.replace('//', '//owner:pass@') }, { url: inQuery }]) {
      expect(await send({ ntfy, includeText: undefined })).toEqual([]);
    }
    const texts = (await messages({ authorization })).map(({ message }) => message);
    expect(texts).toEqual(Array(3).fill('Deploy?\nWaiting for 5 minutes.'));
  });

  test.for([
    [{ 'visitor-request-limit-burst': 1, 'visitor-request-limit-replenish': '1h' }, ', after 3 tries'],
    [{ 'visitor-message-daily-limit': 1 }, ' (the daily quota is used up)'],
  ])('with the limit %o is tried again only if that can help', async ([limit, ending]) => {
    const { url } = await startNtfy(scratchHome(), limit);
    expect(await send({ ntfy: { url } })).toEqual([]);
    expect(await send({ ntfy: { url } })).toEqual([`ntfy: HTTP 429 Too Many Requests${ending}`]);
  });
});

describe('a webhook', () => {
  test('gets JSON and its headers, and the text mentions nobody in a chat', async () => {
    const { url, requests } = await startWebhook(onTestFinished);
    const question = 'Tell <!channel> or @here?';
    expect(await send({ webhook: { url, headers: { 'X-Key': 'k' } } }, { text: question })).toEqual([]);
    expect(requests[0].headers).toMatchObject({ 'x-key': 'k', 'content-type': 'application/json' });
    expect(JSON.parse(requests[0].body)).toEqual({
      text: 'shop: Needs your input\nTell ‹!channel> or ＠here?\nWaiting for 5 minutes.',
      session: 'abc',
      name: 'shop',
      label: 'Needs your input',
      question,
      waitingSeconds: 300,
    });
  });

  test.for([
    ['recovers', ['drop', [503], [204]], 3, undefined],
    ['keeps failing', [[500]], 3, 'HTTP 500 Internal Server Error, after 3 tries'],
    ['refuses', [[404]], 1, 'HTTP 404 Not Found'],
    ['asks for an hour', [[429, { 'retry-after': '3600' }]], 1, 'HTTP 429 Too Many Requests'],
    ['redirects', [[307, { location: '/other' }]], 1, 'HTTP 307 Temporary Redirect (redirects are not followed)'],
  ])('that %s', async ([_name, replies, tries, failure]) => {
    const { url, requests } = await startWebhook(onTestFinished, ...replies);
    expect(await send({ webhook: { url: `${url}?key=secret` } })).toEqual(failure ? [`webhook: ${failure}`] : []);
    expect(requests).toHaveLength(tries);
  });

  test('that never answers is given up', async () => {
    const { url } = await startWebhook(onTestFinished, 'hang');
    const failures = await send({ webhook: { url } }, {}, { ...HASTY, timeoutMs: 50 });
    expect(failures).toEqual(['webhook: no answer within 0.05 s, after 3 tries']);
  });

  test('is not tried again once the reminder is unwanted', async () => {
    const { url, requests } = await startWebhook(onTestFinished, [503]);
    const answered = new AbortController();
    const sending = send({ webhook: { url } }, {}, { ...HASTY, pausesMs: [3_600_000] }, answered.signal);
    await until(() => requests[0]?.open === false);
    answered.abort();
    expect(await sending).toEqual([]);
    expect(requests).toHaveLength(1);
  });
});

test('the check tries each configured service once', async () => {
  const { url, requests } = await startWebhook(onTestFinished, [503], [200]);
  expect(await checkPush(settings({}))).toEqual([]);
  expect(await checkPush(settings({ webhook: { url } }))).toMatchObject([{ status: 'fail' }]);
  expect(await checkPush(settings({ webhook: { url } }))).toMatchObject([{ status: 'ok' }]);
  expect(requests).toHaveLength(2);
});

test.for([
  [{ ntfy: { url: 'https://push.example/desk' }, webhook: { url: 'https://chat.example/hook' } }, [false, true]],
  [{ ntfy: { url: 'https://ada@push.example/desk?auth=' } }, [false]],
  [{ webhook: { url: 'https://ntfy.sh/desk' } }, [false]],
  [{ webhook: { url: 'https://ntfy.sh/desk', headers: { Authorization: 'Bearer x' } } }, [true]],
])('by default, the requests for %j hold the text: %j', ([given, expected]) => {
  const requests = requestsFor(settings({ ...given, includeText: undefined }), MESSAGE);
  expect(requests.map((request) => JSON.stringify(request).includes('Deploy'))).toEqual(expected);
});

test.for([
  [undefined, true, true],
  [true, false, false],
  [false, true, false],
])('with includeText %j, and %j for the topic, it gets the text: %j', ([includeText, own, expected]) => {
  const ntfy = { url: 'https://push.example/desk', includeText: own };
  expect(requestsFor(settings({ ntfy, includeText }), MESSAGE)[0].body.includes('Deploy')).toBe(expected);
});

test('the check says when questions are left out', async () => {
  const { url } = await startWebhook(onTestFinished);
  const [check] = await checkPush(settings({ ntfy: { url }, includeText: undefined }));
  expect(check).toMatchObject({ status: 'ok', detail: expect.stringContaining('push.includeText') });
});
