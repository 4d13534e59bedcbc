// One wait on a remote machine, from its hook to its end.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { callDaemon } from '../../../src/link/client.ts';
import { poll } from '../../../src/system/poll.ts';
import { pretendSession } from '../../rig/events.ts';

export const REMIND_MS = 3000;
/** Only bounds a hang. */
export const PATIENCE_MS = 120_000;
/** Longer than any fault, with the wait for the link's next attempt. */
const OWED_MS = 60_000;
const CALL_MS = 60_000;
const SYLLABLES = [...'bdfgklmnprst'].flatMap((letter) => [...'aiou'].map((vowel) => letter + vowel));

/** A word that is spoken as it is written, and is part of no other. */
const wordOf = (number) => `zu${[0, 1, 2].map((place) => SYLLABLES[Math.floor(number / 48 ** place) % 48]).join('')}`;

export async function playWait({ desk, run, tally, hasSpoken }, { name: link, home }, random) {
  const word = wordOf(run.waits.length);
  const wait = { word, link, dueAt: Date.now() + REMIND_MS, isLeft: random.chance(0.55), given: [] };
  run.waits.push(wait);
  const session = pretendSession(home, { project: join(home.home, word) });
  const isDialog = random.chance(0.6);
  let hasExited = false;
  const hook = isDialog ? session.holdPermission('Bash', { command: 'make' }) : session.holdStop('Shall I go on?');
  const exited = hook.then(({ stdout }) => {
    [wait.printed, hasExited] = [stdout, true];
  });
  await poll(() => session.nudge() || hasExited, PATIENCE_MS);

  async function findPrompt({ paths }, id) {
    const queue = await callDaemon(paths, 'queue', { session: id }, CALL_MS).catch(() => []);
    const prompt = queue[0]?.prompt;
    return prompt && prompt.route?.via !== 'none' ? { paths, session: id, prompt: prompt.id } : undefined;
  }
  async function answer({ paths, ...about }, isStale = false) {
    const proof = `${word}-${wait.given.length}.`;
    const entry = { proof, isStale };
    wait.given.push(entry);
    const words = isDialog ? { type: 'deny', reason: proof } : { type: 'text', text: proof };
    const call = callDaemon(paths, 'answer', { ...about, answer: words }, CALL_MS);
    entry.outcome = (await call.catch(() => ({ is: 'unconfirmed' }))).is;
    tally(`${isDialog ? 'answers' : 'replies'} ${entry.outcome}${isStale ? ', to a closed prompt' : ''}`);
  }

  if (wait.isLeft) {
    const attempts = `${home.paths.attempts}/${session.id}`;
    const isRetired = () => {
      if (session.files().given?.trim() === '1')
        wait.countedAt = statSync(attempts, { throwIfNoEntry: false })?.mtimeMs;
      return !session.nudge();
    };
    if (await poll(isRetired, PATIENCE_MS)) wait.countedAt ??= Date.now();
    // A line that was cut off is given again only once its link is back.
    for (let waited = 0; waited < OWED_MS && !hasSpoken(word); waited += 1000) await delay(1000);
  } else {
    await delay(random.between(0, 2 * REMIND_MS));
    const atBoth = random.chance(0.3) ? [findPrompt(home, session.id)] : [];
    const found = (await Promise.all([findPrompt(desk, `${link}/${session.id}`), ...atBoth])).filter(Boolean);
    await delay(random.between(0, 1000));
    await Promise.all(found.map((prompt) => answer(prompt)));
    if (found[0] && hasExited) await answer(found[0], true);
  }
  // An answer that was wrongly left in a pipe, and a reminder that is wrongly given again, would come now.
  await delay(random.between(1000, 2 * REMIND_MS));
  await session.end();
  await session.kill();
  await exited;
}
