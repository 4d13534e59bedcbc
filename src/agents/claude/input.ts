// A reply as a real prompt: pasted into the session's tmux pane, then sent with Enter.

import { existsSync } from 'node:fs';
import { Unsettled } from '../../core/kept.ts';
import { isTurnRunning, type Session } from '../../core/session.ts';
import { errorMessage } from '../../system/files.ts';
import type { Env } from '../../system/paths.ts';
import { poll } from '../../system/poll.ts';
import { pastable, paste, pressEnter, readOwnPane } from '../../terminal/tmux/paste.ts';
import type { OwnInput } from '../kit.ts';
import { asksForReview, asWords, holdsOnly, type PromptBox, readPromptBox } from './prompt-box.ts';
import { readReport } from './registry.ts';

/** The client is busy until its Stop hooks have ended. */
const SETTLE_MS = 3000;
const REDRAW_MS = 5000;

const OBSTACLES = {
  absent: 'The session shows a dialog, a menu or a subagent in place of its prompt box.',
  shell: "The session's prompt box is in shell mode.",
  working: 'The session is working.',
  filled: "The session's prompt box holds a draft, which has to be sent or cleared first.",
};

type Look = () => Promise<{ box: PromptBox; screen: string }>;

/** Sessions with a reply under way. Two at once would both find the box empty. */
const sending = new Set<string>();

export const claudeInput: OwnInput = {
  description: 'pasted into its tmux pane',
  async send(session, text, env, onHandOver) {
    if (sending.has(session.id)) throw new Error('Another reply is on its way to this session.');
    sending.add(session.id);
    await deliver(session, text, paneEnv(session, env), onHandOver).finally(() => sending.delete(session.id));
  },
  obstacle: (session, env) =>
    lookAt(session, paneEnv(session, env)).then(
      // Work at this point is the turn's last hooks, which `send` waits for.
      ({ box }) => (box.state === 'empty' || box.state === 'working' ? undefined : OBSTACLES[box.state]),
      errorMessage,
    ),
};

function paneEnv({ origin }: Session, env: Env): Env {
  const { TMUX, TMUX_PANE, NUDGE_TMUX_PATH, PATH = env.PATH } = origin?.env ?? {};
  return { ...env, TMUX, TMUX_PANE, NUDGE_TMUX_PATH, PATH };
}

async function deliver(session: Session, text: string, env: Env, onHandOver?: (text: string) => void): Promise<void> {
  const words = asWords(pastable(text), (path) => existsSync(path));
  if (!words.trim()) throw new Error('The reply is empty.');
  const look = () => lookAt(session, env);

  await poll(async () => (await look()).box.state !== 'working', SETTLE_MS);
  const { box } = await look();
  if (box.state !== 'empty') throw new Error(OBSTACLES[box.state]);

  await paste(words, env);
  const enter = () => {
    onHandOver?.(words);
    return pressEnter(env);
  };
  await submit(words, look, enter).catch((error: Error) => {
    if (error instanceof Unsettled) throw error;
    throw new Error(`${error.message} Your reply was pasted but not sent: look in the terminal before you try again.`);
  });
}

async function submit(words: string, look: Look, press: () => Promise<void>): Promise<void> {
  const enter = async () => {
    const ready = await poll(async () => holdsOnly((await look()).box, words), REDRAW_MS);
    if (!ready) throw new Error("The session's prompt box does not show your reply alone.");
    await press();
  };
  // Once Enter is pressed, a pane that cannot be read is no sign of failure.
  const outcome = async (mayReview: boolean) => {
    const seen = await look().catch(() => undefined);
    if (!seen || !holdsOnly(seen.box, words)) return 'taken';
    return mayReview && asksForReview(seen.screen) ? 'review' : undefined;
  };
  await enter();
  let result = await poll(() => outcome(/\p{Default_Ignorable_Code_Point}/u.test(words)), REDRAW_MS);
  if (result === 'review') result = await enter().then(() => poll(() => outcome(false), REDRAW_MS));
  if (!result)
    throw new Unsettled(
      'unconfirmed',
      'The session did not react to Enter. Look in the terminal before you send this again.',
    );
}

async function lookAt(session: Session, env: Env): ReturnType<Look> {
  const { origin } = session;
  if (!origin?.process) throw new Error("The session's process is unknown, so its pane is not certain.");
  const screen = await readOwnPane(origin.process, env);
  const box = readPromptBox(screen);
  const activity = readReport(session.id, origin)?.activity?.state;
  // The client reports a dialog before it draws it.
  if (activity === 'waiting') return { box: { state: 'absent' }, screen };
  // It also reports work while only background subagents run, and then it takes prompts.
  const isWorking = box.state === 'empty' && activity !== 'idle' && isTurnRunning(session);
  return { box: isWorking ? { state: 'working' } : box, screen };
}
