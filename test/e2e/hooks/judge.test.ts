import { expect, test } from 'vitest';
import { offlineSession } from './offline.ts';

test('a message inside a turn is judged once if it asks nothing, and afresh when it or the rules change', async () => {
  const { home, session } = offlineSession();
  const ruleAfterCall = async () => {
    await session.toolEnded();
    return home.log().at(-1).rule;
  };
  await session.prompt('Go on');
  session.say('The branch is ripe.');
  expect([await ruleAfterCall(), await ruleAfterCall()]).toEqual(['no-signal', 'judged-before']);
  home.configure({ matcher: { waiting: ['is ripe'] } });
  expect([await ruleAfterCall(), await ruleAfterCall()]).toEqual(['own-waiting-phrase', 'own-waiting-phrase']);
  session.say('Reading on.');
  expect(await ruleAfterCall()).toBe('no-signal');
  expect(session.nudge()).toBeUndefined();
});
