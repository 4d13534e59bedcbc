// One pretend session: it gives each event to the product and to the model, and notes what it sees.
import { existsSync, renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { removeFile } from '../../src/system/files.ts';
import { poll } from '../../src/system/poll.ts';
import { readOr, writeWithFolders } from '../rig/home.ts';
import { claude, codex } from './clients.ts';
import { launch } from './hook.ts';

/** It only bounds a hang. */
export const PATIENCE_MS = 240_000;

export function createSession(world, name, random) {
  const { home, ledger, panel, clock, tally } = world;
  const { paths } = home;
  const id = `id-${name}`;
  const nudgeFile = `${paths.nudges}/${id}`;
  const isCodex = random.chance(0.15);
  const setting = { id, project: join(home.root, name), profile: join(home.root, 'profile'), clock };
  const client = isCodex ? codex(setting) : claude({ ...setting, hasRegistry: random.chance(0.75) });
  const account = ledger.account(name, client);
  const env = () => ({ ...home.env, ...world.desktop.env, ...clock.env(), ...client.env });
  const history = [];

  function run(event, payload) {
    tally(`${client.agent} ${payload.hook_event_name}`);
    const hook = launch(paths.launcher, [client.agent], { env: env(), input: JSON.stringify(payload) });
    const prompt = { key: event.key ?? event.asks ?? event.is, session: name, given: [], printed: '' };
    ledger.run.prompts.push(prompt);
    void hook.exited.then(({ code, printed }) => {
      if (code) world.fail(`a hook of ${name} exited ${code}`);
      if (event.is !== 'start') prompt.printed = printed;
    });
    return Object.assign(hook, { prompt });
  }

  /** Resolves when the hook has exited, or the panel offers its prompt. */
  async function stored(event, hook) {
    if (!event.mayBeHeld) return void (await hook.exited);
    const isStored = () => {
      hook.shown = panel.heldPrompt(hook.prompt.key);
      return hook.shown || hook.hasExited;
    };
    if (!(await poll(isStored, PATIENCE_MS))) world.fail(`the hook of ${hook.prompt.key} is stuck`);
    return hook;
  }

  /** The client's own retry stands in for the event that a killed hook may not have stored. */
  async function killOnce(event, payload) {
    const wasKilled = await run(event, payload).kill(paths.locks, id, random.between(10, 400));
    if (wasKilled) tally('hooks killed');
    const dialog = event.is === 'dialog' && account.standing().find(({ key }) => key === event.key);
    if (dialog) dialog.lives = 2;
  }

  async function withoutHook(event) {
    if (event.is === 'death') await client.exit();
    if (event.is === 'silence') removeFile(nudgeFile);
    if (event.is !== 'note') return;
    tally(event.byFile ? 'note by file' : 'note by command');
    if (!event.byFile) {
      history.at(-1).result = await launch(`${paths.bin}/nudge`, ['note', event.text], { env: env() }).exited;
      return;
    }
    const draft = `${paths.nudges}/.${id}.draft`;
    try {
      writeWithFolders(draft, `${event.text}\n`);
      utimesSync(draft, clock.now() / 1000, clock.now() / 1000);
      renameSync(draft, nudgeFile);
    } catch (error) {
      if (error.code !== 'ENOSPC') throw error;
      removeFile(draft);
    }
  }

  /** Runs `work`, which gives the product these events, and then looks at the nudge file. */
  async function accounted(work, { isSeen = true } = {}) {
    const wasFull = world.disk.watch();
    const ends = [];
    const begin = (event) => {
      history.push({ at: Date.now(), ...event });
      if (event.is === 'prompt') account.isTurnUnknown = false;
      ends.push(account.begin(event));
    };
    const result = await work(begin);
    if (wasFull()) account.excuse('its session had an event on a full disk');
    if (wasFull()) account.recordLost({ isNudgeLeft: false });
    for (const end of ends) end();
    const isTrusted = isSeen && !wasFull() && !account.standing().some(({ excuse }) => excuse);
    if (isTrusted) account.sight(readOr(nudgeFile, null) ?? undefined);
    return result;
  }

  const self = {
    id,
    name,
    client,
    account,
    history,
    random,
    hasNudge: () => existsSync(nudgeFile),

    /** Resolves with the hook, where the daemon may be holding it. */
    send(event) {
      const work = async (begin) => {
        begin(event);
        const sent = client.payloadOf(event);
        if (!sent) return withoutHook(event);
        if (world.killsHooks && random.chance(0.15)) await killOnce(event, sent);
        const hook = run(event, sent);
        void hook.exited.then(({ printed }) => printed || client.hookLetGo(event));
        return stored(event, hook);
      };
      // The daemon finds these two in its own time.
      return accounted(work, { isSeen: event.is !== 'death' && event.is !== 'interrupt' });
    },

    /** The first event's hook starts first, and finishes after the second's. */
    overtake: (first, second) =>
      world.outOfOrder.share(() =>
        accounted(async (begin) => {
          begin(first);
          const late = run(first, client.payloadOf(first));
          await late.freeze();
          begin(second);
          const payload = client.payloadOf(second);
          const wasFull = world.disk.watch();
          const hook = await stored(second, run(second, payload));
          // A dialog whose end a full disk has lost would open for good, so that end is sent again.
          if (second.closes && wasFull()) {
            await poll(() => !world.disk.isFull, Infinity);
            await run(second, payload).exited;
          }
          if (late.signal('SIGCONT')) tally('hooks overtaken');
          await late.exited;
          return hook;
        }),
      ),

    /** Answers in the panel. True when the hook has passed the answer on, and `event` has thus happened. */
    async answer(hook, { answer, proof }, event) {
      if (!hook.shown) return false;
      return accounted(
        async (begin) => {
          const given = { proof, outcome: 'unknown' };
          hook.prompt.given.push(given);
          given.outcome = await panel.answer(hook.shown, answer);
          // Where the daemon died unasked, the hook may be held by the next one, and the person goes to the terminal.
          await poll(() => hook.hasExited, given.outcome === 'taken' ? PATIENCE_MS : 1000);
          if (!hook.prompt.printed) return false;
          tally('answers delivered');
          client.dialogClosed();
          begin(event);
          return true;
        },
        { isSeen: false },
      );
    },

    /** A second answer to a prompt that has closed. */
    async answerLate(hook, { answer, proof }) {
      if (!hook.shown) return;
      tally('late answers');
      hook.prompt.given.push({ proof, isStale: true, outcome: await panel.answer(hook.shown, answer) });
    },

    /** The person stays away until every wait has had its last reminder. */
    async outlast() {
      const waits = account.standing().filter(({ retiredBy }) => !retiredBy);
      if (waits.length === 0) return;
      // A note that a lost record has left is held while a dialog is open, and keeps the nudge file meanwhile.
      const isCovered = () => waits.some(({ kind }) => kind === 'dialog') && account.isLeftOver(readOr(nudgeFile));
      const isRetired = await poll(() => !existsSync(nudgeFile) || isCovered(), PATIENCE_MS);
      for (const wait of waits) Object.assign(wait, isRetired ? { retiredBy: Date.now() } : { isStuck: true });
    },
  };
  return self;
}
