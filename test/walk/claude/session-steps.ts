// Steps that begin, end or move a session. Each names the states of a terminal `at` which it can be taken.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import glob from 'fast-glob';
import { text } from '../../rig/claude/turns.ts';
import { readOr } from '../../rig/home.ts';

export function sessionSteps({ home, claude, terminals, flags, nextNumber }) {
  const otherOf = (terminal) => terminals.find((each) => each !== terminal);
  const isSaved = (terminal) => {
    const files = terminal.pane
      ? glob.sync(`.claude/projects/*/${terminal.id()}.jsonl`, { cwd: home.home, absolute: true })
      : [];
    return files.some((file) => readOr(file).includes('"type":"assistant"'));
  };
  const isPlain = (terminal) => !terminal.job && terminal.helpers.length === 0;
  /** The client's daemon keeps the model's address of the terminal that started it, so there is one such session. */
  const mayDetach = () => !existsSync(join(home.home, '.claude/jobs'));
  const isShared = (terminal) => otherOf(terminal).pane && otherOf(terminal).id() === terminal.id();
  /**
   * With a team, even an idle one, the client would first ask whether to stop it. Of a conversation that two terminals
   * have written to, it may move the other one's messages.
   */
  const mayMove = (terminal) =>
    isPlain(terminal) && !isShared(terminal) && !terminal.hasTeam && isSaved(terminal) && mayDetach();
  /** The second terminal opens only once the first has. */
  const isNext = (terminal) => terminal === terminals[0] || terminals[0].isOpen();

  async function start(terminal, ...args) {
    terminal.hasTeam = false;
    terminal.open([...args, ...flags]);
    const isReady = () => terminal.entry().pid === terminal.pane.process.pid && terminal.entry().status === 'idle';
    await terminal.until('the client to start', isReady);
    await terminal.reach('idle');
  }

  /** A terminal that has just attached may be left half drawn until its size changes. */
  async function redraw(terminal) {
    await terminal.see(/mode on|accept edits on/);
    claude.tmux.run('resize-window', '-t', terminal.pane.id, '-x', '121');
    await terminal.see(/Claude Code v[\s\S]*^─{121}$/m);
  }

  async function attach(terminal, output: string) {
    terminal.job = /claude attach (\w+)/.exec(output)[1];
    terminal.open(['attach', terminal.job]);
    await terminal.until('the background session', () => terminal.entry().jobId === terminal.job);
    await redraw(terminal);
    await terminal.reach('idle', 'thinking');
  }

  return {
    start: {
      weight: 3,
      at: ['closed'],
      when: (terminal) => !terminal.job && isNext(terminal),
      take: (terminal) => start(terminal),
    },
    resume: {
      weight: 8,
      at: ['closed'],
      when: (terminal) => !terminal.job && isSaved(terminal) && terminal.id() !== otherOf(terminal).job,
      take: (terminal) => start(terminal, '--resume', terminal.id()),
    },
    'second-terminal': {
      weight: 1.5,
      at: ['closed'],
      when: (terminal) =>
        !terminal.job && otherOf(terminal).isOpen() && !otherOf(terminal).job && isSaved(otherOf(terminal)),
      async take(terminal) {
        await start(terminal, '--resume', otherOf(terminal).id());
        await terminal.see('is also open');
      },
    },
    exit: {
      weight: 1.5,
      at: ['idle'],
      when: isPlain,
      async take(terminal) {
        terminal.id();
        await terminal.enter('/exit');
        await terminal.press(['Enter'], () => !terminal.isOpen());
      },
    },
    kill: {
      weight: 1,
      at: ['idle', 'thinking', 'dialog', 'running'],
      when: (terminal) => !terminal.job,
      async take(terminal) {
        process.kill(terminal.entry().pid, 'SIGKILL');
        await terminal.until('the client to die', () => !terminal.isOpen() && !terminal.model.isAsked());
      },
    },
    clear: {
      weight: 2,
      at: ['idle'],
      when: (terminal) => terminal.helpers.length === 0,
      async take(terminal) {
        const before = terminal.id();
        await terminal.enter('/clear');
        await terminal.until('a new session', () => terminal.id() !== before);
        await terminal.rest();
      },
    },
    compact: {
      weight: 2,
      at: ['idle'],
      when: (terminal) => /^● /m.test(terminal.screen().split('/compact').at(-1)),
      async take(terminal) {
        const count = () => terminal.screen().match(/Compacted|Not enough messages/g)?.length ?? 0;
        const before = count();
        await terminal.enter('/compact');
        await terminal.until('the compaction', () => terminal.model.isAsked() || count() > before);
        if (terminal.model.isAsked()) terminal.model.script([text('<summary>Some jobs were done.</summary>')]);
        await terminal.rest();
      },
    },
    'left-arrow': {
      weight: 1,
      at: ['idle'],
      when: (terminal) => mayMove(terminal),
      async take(terminal) {
        await terminal.press(['Left'], () => terminal.entry().parkedJobId);
        terminal.job = terminal.entry().parkedJobId;
        await terminal.until('the background session', () => terminal.entry().jobId && terminal.entry().status);
        await terminal.press(['Enter'], () => !terminal.screen().includes('enter to return'));
        await redraw(terminal);
        await terminal.rest();
      },
    },
    bg: {
      weight: 0.7,
      at: ['idle'],
      when: (terminal) => mayMove(terminal),
      async take(terminal) {
        await terminal.enter('/bg');
        await terminal.see('claude attach');
        await attach(terminal, terminal.screen());
      },
    },
    'start-bg': {
      weight: 0.3,
      at: ['closed'],
      when: (terminal) => isNext(terminal) && mayDetach(),
      async take(terminal) {
        const args = [...flags, '--bg', `Please do job ${nextNumber()}`];
        const { stdout } = await home.exec(claude.program, args, { env: terminal.env, stdin: 'ignore' });
        await attach(terminal, stdout);
        await terminal.reach('thinking');
      },
    },
  };
}
