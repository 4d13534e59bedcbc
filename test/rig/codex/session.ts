// One interactive Codex session, driven as a person would: by its keyboard and screen.
import { join } from 'node:path';
import glob from 'fast-glob';
import { type LogEntry, watchSession } from '../client.ts';
import { readOr } from '../home.ts';
import type { Pane } from '../tmux.ts';
import type { Api, Model } from './model.ts';
import type { Turn } from './turns.ts';

interface Parts {
  pane: Pick<Pane, 'screen' | 'type' | 'press'> & Partial<Pane>;
  api: Api;
  model: Model;
  codexHome: string;
  log(): LogEntry[];
}

export type Session = ReturnType<typeof driveSession>;

const REVIEW = 'Hooks need review';
const EMPTY_BOX = /^› Ask Codex/m;
let begun = 0;

export function driveSession({ pane, api, model, codexHome, log }: Parts) {
  /** Empty until the first prompt. */
  const id = () => model.requests.at(-1)?.thread ?? '';
  const { until, see, events, logged } = watchSession({ pane, id, log, state: () => ({ id: id() }) });

  /** What Codex has written to the session's rollouts so far. A rewind starts another. */
  function transcript(): string {
    const files = id() ? glob.sync(`sessions/*/*/*/rollout-*-${id()}*.jsonl`, { cwd: codexHome, absolute: true }) : [];
    return files.map((file) => readOr(file)).join('');
  }

  /** A screen ignores keys for a moment, and nothing shows when that is over. So the key is repeated. */
  async function pressUntil(key: string, isTaken: () => boolean) {
    let pressedAt = 0;
    await until(`the screen to take ${key}`, () => {
      if (isTaken()) return true;
      if (Date.now() - pressedAt > 700) {
        pane.press(key);
        pressedAt = Date.now();
      }
      return false;
    });
  }

  /** Waits for the prompt box. On the way it trusts the hooks at Codex's review screen, or leaves that screen up. */
  async function ready({ trust = true } = {}) {
    const isReviewing = () => pane.screen().includes(REVIEW);
    const isReady = () => EMPTY_BOX.test(pane.screen()) && /^ +gpt-\S+ .*·/im.test(pane.screen());
    await until('Codex to start', () => isReviewing() || isReady());
    if (!isReviewing() || !trust) return;
    await pressUntil('2', () => !isReviewing() || /› 2\. /.test(pane.screen()));
    await pressUntil('Enter', () => !isReviewing());
    await until('the prompt box', isReady);
  }

  /** The text in the prompt box, which is the last line to start with the prompt mark, or with `!` for a command. */
  const draft = () => [...pane.screen().matchAll(/^(?:›|(!) )(.*)$/gm)].at(-1)?.slice(1).join('').trim() ?? '';

  /** Types one short line and sends it. An Enter that follows fast typing counts as part of a paste. */
  async function enter(line: string) {
    pane.type(line);
    await until(`"${line}" in the prompt box`, () => draft() === line || pane.screen().includes(`› ${line}\n`));
    pane.press('End');
    await pressUntil('Enter', () => draft() !== line);
  }

  /** Scripts the model's turns and sends the prompt. Resolves when the model has it. */
  async function send(prompt: string, ...turns: Turn[]) {
    const before = model.requests.length;
    if (before === 0) api.expect(prompt, model);
    model.script(...turns);
    await enter(prompt);
    await until('the prompt to reach the model', () => model.requests.length > before);
  }

  /** Sends a first prompt, and holds the turns back until the title is on disk: a real model is the slower of the two. */
  async function begin(...turns: Turn[]) {
    await send(`Please sort out problem ${++begun}, as we discussed`);
    const isTitle = (line: string) => line.includes(id()) && line.includes(model.title);
    await until('the title', () => readOr(join(codexHome, 'session_index.jsonl')).split('\n').some(isTitle));
    model.script(...turns);
  }

  const endedTurns = () => transcript().match(/"type":"(task_complete|turn_aborted)"/g)?.length ?? 0;
  /** Waits until `count` turns have ended, in whatever way. Their Stop hooks have returned by then. */
  const stopped = (count = 1) => until(`the end of turn ${count}`, () => endedTurns() >= count);

  /** `send`, to the end of the turn. */
  async function converse(prompt: string, ...turns: Turn[]) {
    const before = endedTurns();
    await send(prompt, ...turns);
    await stopped(before + 1);
  }

  const hasDialog = () => /› \d\. /.test(pane.screen());
  /** Waits for Codex's own approval prompt or question. */
  const dialog = () => until('a dialog', hasDialog);

  /** Waits for a dialog, and answers it with a key. */
  async function choose(key: string) {
    await dialog();
    await pressUntil(key, () => !hasDialog());
  }

  /** Goes back to before the last prompt, which Codex puts into the box again. */
  async function rewind() {
    const isBrowsing = () => pane.screen().includes('↵ rewind');
    await pressUntil('Escape', isBrowsing);
    pane.press('Enter');
    await until('the prompt to be back in the box', () => !isBrowsing() && draft() && !EMPTY_BOX.test(pane.screen()));
  }

  /** The screen ends a turn after the rollout does. Until then Esc interrupts, and the mode cannot change. */
  const rested = (words: string) =>
    until(`the turn to end on "${words}"`, () => pane.screen().split(words)[1]?.includes('Worked for'));

  const waits = { until, see, logged, ready, dialog, stopped, rested };
  return {
    pane,
    model,
    id,
    events,
    transcript,
    draft,
    hasDialog,
    endedTurns,
    ...waits,
    pressUntil,
    enter,
    rewind,
    send,
    begin,
    converse,
    choose,
  };
}
