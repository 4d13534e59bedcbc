// What sessions and their person do, drawn from each session's own seeded dice.
import { setTimeout as delay } from 'node:timers/promises';
import { SCHEDULE_MS } from './model.ts';

/** `away` runs what takes no hook, and lets another session work meanwhile. */
export function createScenes(session, world, away) {
  const { random, client, account, send, overtake } = session;
  const { chance } = random;
  const isClaude = client.agent === 'claude';
  let count = 0;
  /** A word that is in one wait only. It has no run of digits, which a command's name would lose. */
  const newKey = () => `${session.name}k${(count++).toString(36).split('').join('x')}z`;
  /** The last prompt that has closed, which the person may answer again by mistake. */
  let closed;

  /** The person comes at once, in the midst of the reminders, or after the last. */
  function stayAway() {
    const dice = random.between(0, 1);
    if (dice < 0.25) return undefined;
    return away(dice < 0.55 ? delay(random.between(0, SCHEDULE_MS.at(-1))) : session.outlast());
  }

  function answerTo({ tool, key }) {
    const proof = `meant for ${key}`;
    if (tool === 'AskUserQuestion') return { answer: { type: 'choices', choices: [[proof]] }, proof };
    if (tool === 'ExitPlanMode' || chance(0.5)) return { answer: { type: 'deny', reason: proof }, proof };
    return { answer: { type: 'allow', scope: 'once' }, proof: '"allow"' };
  }

  /** False when the person has interrupted the turn. */
  async function dialog(subagent = undefined) {
    const tool = isClaude && !subagent ? random.pick(['Bash', 'Bash', 'AskUserQuestion', 'ExitPlanMode']) : 'Bash';
    const key = newKey();
    const words = tool === 'ExitPlanMode' ? 'has a plan' : key;
    const opened = { is: 'dialog', key, words, tool, subagent, mayBeHeld: true, isHeldOpen: !isClaude || !!subagent };
    const ran = { is: 'tool', closes: key, tool, subagent };
    if (chance(0.3)) await send({ is: 'screen' });
    if (chance(0.15)) {
      await overtake(opened, ran);
      return true;
    }
    const hook = await (!subagent && chance(0.3) ? overtake({ is: 'tool' }, opened) : send(opened));
    if (closed && chance(0.5)) await session.answerLate(closed.hook, closed.answer);
    await stayAway();
    const answer = answerTo(opened);
    const isInterrupted = !subagent && chance(0.1);
    if (isInterrupted) {
      await send({ is: 'interrupt' });
      await away(delay(random.between(0, SCHEDULE_MS[1])));
      return false;
    }
    const isAnswered = chance(0.7) && (await session.answer(hook, answer, { is: 'closed', closes: key }));
    if (isAnswered && chance(0.3)) await away(delay(SCHEDULE_MS[0]));
    await send(ran);
    await hook.exited;
    closed = { hook, answer };
    return true;
  }

  async function form() {
    const opened = { is: 'dialog', isForm: true, key: newKey(), words: 'has a form' };
    const filled = { is: 'closed', closes: opened.key };
    if (chance(0.3)) return overtake(opened, filled);
    await send(opened);
    await stayAway();
    return send(filled);
  }

  /** False when the person has interrupted it. */
  async function work() {
    for (let steps = random.between(0, 2.5); steps > 1; steps--) {
      if (isClaude && chance(0.2)) {
        await send({ is: 'tool', asks: newKey() });
        if (chance(0.5)) await away(delay(SCHEDULE_MS[0] + 500));
      }
      if (chance(0.2)) await overtake({ is: 'tool' }, { is: 'tool' });
      else await send({ is: 'tool', fails: chance(0.2) });
    }
    if (isClaude && chance(0.08)) await form();
    return chance(0.35) ? dialog() : true;
  }

  /** Resolves with the Stop hook, where that may be held. */
  async function endTurn({ asks, isHeldOpen = false }) {
    const stop = { is: 'stop', asks, isHeldOpen, mayBeHeld: isHeldOpen && asks !== undefined };
    const hasNote = account.standing().some(({ noted, staged }) => noted && staged);
    const hook = await (!hasNote && chance(0.3) ? overtake({ is: 'tool' }, stop) : send(stop));
    if (isClaude || !hook?.shown) client.turnEnded();
    return hook;
  }

  /** What can happen while a question stands. */
  async function meanwhile(asks) {
    if (chance(0.2)) {
      await dialog(`agent-${newKey()}`);
      client.turnEnded();
    }
    if (chance(0.3)) {
      await stayAway();
      // A cron is known by the list that the last Stop stored.
      await send({ is: 'wake', byCron: !account.isTurnUnknown && !world.losesRecords && chance(0.5) });
      await endTurn({ asks: random.pick([undefined, asks, newKey()]) });
    }
    const [only, other] = account.standing();
    // A wait that has had its last reminder has no nudge file to delete, and may yet be named in a welcome.
    if (only && !other && !only.excuse && !world.disk.isFull && chance(0.05) && session.hasNudge()) {
      await send({ is: 'silence' });
      await away(delay(SCHEDULE_MS[1]));
    }
  }

  /** From the first tool call to the end of the turn. True when the person is at the terminal, and goes straight on. */
  async function carryOn() {
    if (!(await work())) return true;
    if (isClaude && chance(0.06)) {
      await send({ is: 'failure', key: newKey(), words: 'rate limit' });
      client.turnEnded();
      return chance(0.3);
    }
    const key = newKey();
    if (chance(0.15)) {
      await send({ is: 'note', key, text: `Please decide on ${key}.`, byFile: chance(0.5) });
      if (chance(0.3)) await away(delay(SCHEDULE_MS[0] + 500));
      if (chance(0.5)) await send({ is: 'tool' });
    }
    const asks = chance(0.7) ? key : undefined;
    const isHeldOpen = !isClaude || chance(0.25);
    const hook = await endTurn({ asks, isHeldOpen });
    if (!asks) return false;
    if (!isHeldOpen) {
      await meanwhile(asks);
      return chance(0.3);
    }
    await stayAway();
    const answer = { answer: { type: 'text', text: `meant for ${key}` }, proof: `meant for ${key}` };
    if (!chance(0.7) || !(await session.answer(hook, answer, { is: 'reply' }))) return true;
    closed = { hook, answer };
    client.turnGoesOn();
    return world.isResting || carryOn();
  }

  return {
    /** Turns, until the person walks away with no hook held. */
    async visit() {
      for (let staysOn = true; staysOn; ) {
        await send({ is: 'prompt' });
        if (world.isResting) return void (await endTurn({ asks: undefined }));
        staysOn = await carryOn();
        if (staysOn && chance(0.5)) await stayAway();
      }
    },
    async leave() {
      const dies = isClaude && chance(0.4);
      if (chance(0.5)) {
        await send({ is: 'prompt' });
        await send({ is: 'stop', asks: isClaude ? newKey() : undefined });
      }
      if (dies) await send({ is: 'death' });
      else await overtake({ is: 'tool', asks: isClaude ? newKey() : undefined }, { is: 'end' });
      await client.exit();
    },
  };
}
