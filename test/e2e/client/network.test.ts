import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { bash, text } from '../../rig/claude/turns.ts';
import { has } from '../../rig/needs.ts';
import { reminder } from './installed.ts';
import { hasSandbox, sandboxed } from './sandboxed.ts';

const DIALOG = 'in the sandbox?';

/** The client refuses the connection, lets the turn end, and then asks. */
async function atNetworkDialog(lastMessage) {
  const server = createServer((_request, response) => response.end()).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const nudge = await sandboxed();
  const { session } = nudge;
  await session.begin([bash(`curl -s --noproxy '' http://127.0.0.1:${server.address().port}/`)], [text(lastMessage)]);
  await session.stopped();
  await session.see(DIALOG);
  await session.logged('Notification');
  async function answer(key) {
    session.pane.press('C-x');
    session.pane.press(key);
    await session.until('the dialog to close', () => !session.pane.screen().includes(DIALOG));
  }
  return { ...nudge, answer, status: async () => (await nudge.home.nudge(['status'])).stdout };
}

describe.skipIf(!hasSandbox() || !has('curl'))("the real Claude Code's dialog for a sandbox's network", () => {
  test('is alerted, spoken and listed after its turn has ended, until it is denied', async () => {
    const { session, hear, answer, status } = await atNetworkDialog('The request was refused.');

    expect(await hear()).toEqual([reminder('A command in the sandbox wants to use the network.')]);
    expect(session.events('alert')).toMatchObject([{ outcome: expect.stringContaining('Needs your permission') }]);
    expect(await status()).toContain('wants to use the network');

    await answer('d');
    await expect.poll(status).not.toContain('wants to use the network');
  });

  test('ends with a yes, and so does the request for that yes', async () => {
    const { session, hear, answer } = await atNetworkDialog('Please approve the request in the terminal.');
    expect(session.events('Stop')).toMatchObject([{ outcome: 'waiting' }]);

    session.model.script([text('The server answers now.')]);
    await answer('o');
    await session.stopped(2);

    expect(await hear()).toEqual([]);
  });
});
