import { expect, test } from 'vitest';
import { hasLostStart, keptMessage } from '../../src/core/long-message.ts';

test('a message is kept whole up to the limit, and past it keeps its end and tells that its start is lost', () => {
  const whole = `${'A line\n'.repeat(71_428)}End?`;
  expect([whole.length, keptMessage(whole) === whole, hasLostStart(whole)]).toEqual([500_000, true, false]);
  const cut = keptMessage(`${whole}${whole}`);
  expect([cut.length < 500_010, cut.endsWith('A line\nEnd?'), hasLostStart(cut)]).toEqual([true, true, true]);
});
