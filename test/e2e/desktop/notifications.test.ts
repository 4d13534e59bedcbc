import { describe, expect, onTestFinished, test } from 'vitest';
import { scratchDesktop } from '../../rig/desktop.ts';
import { DISPLAY_PROGRAMS, NOTIFICATION_PROGRAMS, startDisplay } from '../../rig/display.ts';
import { has } from '../../rig/needs.ts';

const notice = (key, body = 'Commit this?') => ({ key, title: 'shop', body });

async function setUp(notifications = true) {
  const display = await startDisplay({ notifications });
  onTestFinished(display.dispose);
  return { display, ...scratchDesktop() };
}

describe.skipIf(!has(...DISPLAY_PROGRAMS, ...NOTIFICATION_PROGRAMS))('a notification on Linux', () => {
  test('shows markup as text', async () => {
    const { display, desktop } = await setUp();
    await desktop.notify({ key: 'a', title: '<i>shop</i>', body: '--use <b>a</b> &amp; b\\n\0要?' }, display);
    expect(await display.notices()).toMatchObject([
      { message: '<b>&lt;i&gt;shop&lt;/i&gt;</b>\n--use &lt;b&gt;a&lt;/b&gt; &amp;amp; b\\n 要?' },
    ]);
  });

  test('hides a secret in its body', async () => {
    const { display, desktop } = await setUp();
    await desktop.notify(notice('a', 'curl -u ada:crumpet failed'), display);
    expect(await display.notices()).toMatchObject([{ body: 'curl -u ada: a secret failed' }]);
  });

  test('is replaced in place, and withdrawn, by its key', async () => {
    const { display, desktop } = await setUp();
    const notices = [notice('a', 'first'), notice('a', 'second'), notice('b')];
    await Promise.all(notices.map((each) => desktop.notify(each, display)));
    await expect.poll(display.noticeCount).toBe(2);
    await Promise.all([desktop.withdraw('b'), desktop.withdraw('unknown')]);
    await expect.poll(display.noticeCount).toBe(1);
    expect((await display.notices())[0].body).toBe('second');
  });

  test('approves only by Approve, and only the request that was on show', async () => {
    const { display, desktop } = await setUp();
    const pressed = [];
    const show = (id, body = `Bash: ${id}`) => {
      const approve = { id, run: () => pressed.push(id) };
      return desktop.notify({ ...notice('a', body), approve, reply: { open: () => pressed.push('reply') } }, display);
    };
    await show('clicked');
    await display.exec('dunstctl', ['action', 0]);
    await show('replaced');
    const stale = await display.openMenu();
    await show('unseen');
    stale.choose('Approve');

    await show('altered', 'Bash: ls \u202Egnp.sh');
    const menu = await display.openMenu();
    expect(menu.labels).toEqual(['Reply']);
    menu.choose('Reply');
    await expect.poll(() => pressed).toEqual(['reply']);

    await show('wanted');
    (await display.openMenu()).choose('Approve');
    await expect.poll(() => pressed).toEqual(['reply', 'wanted']);
  });

  test('arrives once the bus is there, and again after it has gone and come back', async () => {
    const { display, home, desktop } = await setUp(false);
    const place = { env: { XDG_RUNTIME_DIR: display.folder } };
    const check = async () => (await desktop.check({ command: [home.stub('tts', '')] }, place))[1];
    for (const body of ['before', 'after']) {
      await expect(desktop.notify(notice('a'), place)).rejects.toThrow();
      const bus = await display.startBus();
      expect(await check()).toMatchObject({ status: 'warn', fix: expect.stringContaining('dunst') });
      const dunst = await display.startDunst();
      expect(await check()).toMatchObject({ status: 'ok', detail: 'dunst over D-Bus' });
      await desktop.notify(notice('a', body), place);
      expect(await display.notices()).toMatchObject([{ body }]);
      await dunst.stop();
      await bus.stop();
    }
  });

  test("never replaces or withdraws another's that got the same id from a restarted server", async () => {
    const { display, desktop } = await setUp(false);
    await display.startBus();
    const dunst = await display.startDunst();
    for (const key of ['a', 'b']) await desktop.notify(notice(key), display);
    await dunst.stop();
    await display.startDunst();
    for (const key of ['c', 'd', 'a']) await desktop.notify(notice(key), display);
    await desktop.withdraw('b');
    await expect.poll(display.noticeCount).toBe(3);
  });
});
