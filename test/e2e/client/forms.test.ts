import { describe, expect, test } from 'vitest';
import { hasClaude } from '../../rig/claude/index.ts';
import { tool } from '../../rig/claude/turns.ts';
import { mcpServer } from '../../rig/mcp.ts';
import { installed, reminder } from './installed.ts';

const DEPLOY = 'mcp__release__deploy';

async function atForm() {
  const nudge = await installed();
  const servers = { mcpServers: { release: mcpServer('hang') } };
  const session = await nudge.claude.start({
    args: ['--mcp-config', JSON.stringify(servers), '--allowedTools', DEPLOY],
  });
  await session.begin([tool(DEPLOY, {})]);
  await session.see('Deploy the site now?');
  // The client sends its notification only when the form has stood for some seconds.
  await session.logged('Notification');
  return { ...nudge, session };
}

async function accept(session) {
  await session.see('❯ Decline');
  session.pane.press('Up');
  await session.see('❯ Accept');
  session.pane.press('Enter');
}

describe.skipIf(!hasClaude())('an MCP form in the real Claude Code', () => {
  test('earns a reminder while it is open', async () => {
    const { session, hear } = await atForm();

    expect(await hear()).toEqual([reminder('Claude has a form for you to fill in.')]);
    expect(session.registry().status).toBe('waiting');
  });

  test.each([
    ['accepted', accept],
    ['cancelled', (session) => session.pane.press('Escape')],
  ])('is silent once %s, while its tool still runs', async (_, answer) => {
    const { session, hear, isPending } = await atForm();

    await answer(session);

    await session.logged('Notification', 2);
    expect(isPending(session.id())).toBe(false);
    expect(await hear()).toEqual([]);
    expect(session.events('PostToolUse')).toEqual([]);
  });
});
