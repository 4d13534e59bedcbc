// One terminal with Claude Code in it, which may show its own session or one in the background.
import { join } from 'node:path';
import glob from 'fast-glob';
import { readSession } from '../../../src/store/store.ts';
import { readJson } from '../../../src/system/files.ts';
import { isRunning, pidExists } from '../../../src/system/process.ts';
import { watchSession } from '../../rig/client.ts';
import { dialogOn, partsOf } from './screen.ts';

const ROWS = 160;
/** A new dialog ignores keys for a moment, and nothing shows when that is over. */
const PRESS_AGAIN_MS = 600;

export type Terminal = ReturnType<typeof createTerminal>;

export function createTerminal({ home, claude, model, env }) {
  const entries = () =>
    glob
      .sync('*.json', { cwd: join(home.home, '.claude/sessions'), absolute: true })
      .flatMap((file) => readJson(file) ?? []);
  let lastEntry = {};

  const self = {
    model,
    env,
    pane: undefined,
    /** The background job that it shows. */
    job: undefined,
    /** What runs in the background and can wake the session. Each entry ends one such thing. */
    helpers: [],
    /** A command that is running in the foreground. */
    running: undefined,
    /** The number of the question that it was last seen to show. */
    mark: undefined,

    open(args: string[]) {
      self.pane = claude.tmux.open([claude.program, ...args], { cwd: home.project, env, rows: ROWS });
      self.helpers = [];
      self.running = undefined;
    },
    isOpen: () => self.pane !== undefined && isRunning(self.pane.process),
    screen: () => self.pane.screen(),
    /** The registry's entry, or the last that there was. */
    entry() {
      const isOwn = ({ pid, jobId }) =>
        self.job ? jobId === self.job && pidExists(pid) : pid === self.pane.process.pid;
      lastEntry = entries().find(isOwn) ?? lastEntry;
      return lastEntry;
    },
    id: () => self.entry().sessionId,
    promptsIn: (panel) =>
      panel
        .state()
        .prompts.filter(({ session }) => readSession(home.paths, session).origin?.process?.pid === self.entry().pid),
    ...watchSession({
      pane: { screen: () => self.screen() },
      id: () => self.id(),
      log: home.log,
      state: () => self.entry(),
    }),

    /** `busy` is any moment between the others. */
    state() {
      if (!self.isOpen()) return 'closed';
      const screen = self.screen();
      if (dialogOn(screen)) return 'dialog';
      if (model.isAsked()) return 'thinking';
      if (self.running?.started()) return 'running';
      const { draft } = partsOf(screen);
      if (draft === undefined || /esc to interrupt|^\S [A-Z][\w-]+…/m.test(screen)) return 'busy';
      return draft ? 'draft' : 'idle';
    },
    reach: (...states: string[]) => self.until(states.join(' or '), () => states.includes(self.state())),

    /** Keys that arrive together count as a paste, so it looks before it presses Enter. */
    async enter(line: string) {
      self.pane.type(line);
      await self.until(`"${line}" in the prompt box`, () => new RegExp(`^[❯!]\\s${line}$`, 'm').test(self.screen()));
      self.pane.press('Enter');
    },
    /** Presses the keys until `isTaken`. */
    async press(keys: string[], isTaken: () => unknown) {
      let pressedAt = 0;
      await self.until(`${keys} to be taken`, () => {
        if (isTaken()) return true;
        if (Date.now() - pressedAt < PRESS_AGAIN_MS) return false;
        self.pane.press(...keys);
        pressedAt = Date.now();
      });
    },
    /** Answers the dialog that is up, and waits for whatever comes after it. */
    async answer(give: (isGone: () => boolean) => Promise<unknown>) {
      const { text } = dialogOn(self.screen());
      await give(() => dialogOn(self.screen())?.text !== text);
      await self.rest();
    },
    /** The screen is at rest for an instant between two calls too, so it has to stay so. */
    async rest() {
      let [last, since] = ['', 0];
      await self.until('the client to come to rest', () => {
        const state = self.state();
        if (state !== last) [last, since] = [state, Date.now()];
        return state === 'thinking' || (state !== 'busy' && Date.now() - since > 200);
      });
    },
  };
  return self;
}
