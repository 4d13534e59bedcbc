import { describe, expect, test } from 'vitest';
import { hasClaude } from '../../rig/claude/index.ts';
import { pause, refusal } from '../../rig/claude/turns.ts';
import { installed, reminder } from './installed.ts';

const RATE_LIMIT = refusal(429, 'rate_limit_error', 'Too many requests');

async function atFailure(error) {
  const nudge = await installed();
  // Otherwise the client backs off and retries for minutes before it gives up.
  const session = await nudge.claude.start({ env: { CLAUDE_CODE_MAX_RETRIES: '0' } });
  await session.begin(error);
  await session.logged('StopFailure');
  return { ...nudge, session };
}

describe.skipIf(!hasClaude())('a turn of the real Claude Code that fails', () => {
  test.each([
    ['a rate limit', RATE_LIMIT],
    ['a server error', refusal(500, 'api_error', 'Internal server error')],
    [
      'a prompt that is too long',
      refusal(400, 'invalid_request_error', 'prompt is too long: 250000 tokens > 200000 maximum'),
    ],
  ])('on %s earns a reminder that names it', async (cause, error) => {
    const { hear } = await atFailure(error);

    expect(await hear()).toEqual([reminder(`Claude stopped on ${cause}.`)]);
  });

  test('is silent once the person tries again', async () => {
    const { session, hear, isPending } = await atFailure(RATE_LIMIT);
    expect(isPending(session.id())).toBe(true);
    await session.status('idle');

    // A turn that never ends, so no Stop can do the clearing.
    await session.send('Try again', [pause()]);

    expect(isPending(session.id())).toBe(false);
    expect(await hear()).toEqual([]);
  });
});
