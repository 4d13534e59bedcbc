// Work that goes on beside the conversation, and the machines that wake a session.
import { setTimeout as delay } from 'node:timers/promises';
import { bash, text, tool } from '../../rig/claude/turns.ts';
import { inPanel } from '../ours.ts';
import { longCommand, question, say } from './model-steps.ts';

export function wakeSteps({ home, terminals, nextNumber }) {
  const otherOf = (terminal) => terminals.find((each) => each !== terminal);
  const helperOf = (terminal, kind: string) => terminal.helpers.find((helper) => helper.kind === kind);
  const begins = (kind: string, take) => ({
    weight: 2,
    at: ['thinking'],
    when: (terminal) => !helperOf(terminal, kind) && !terminal.screen().includes('plan mode on'),
    take,
  });
  const ends = (kind: string) => ({
    weight: 14,
    at: ['idle'],
    // A rewind stops the helpers that began after its point.
    when: (terminal) => helperOf(terminal, kind) && helperOf(terminal, kind).model?.isAsked() !== false,
    async take(terminal) {
      const helper = helperOf(terminal, kind);
      terminal.helpers = terminal.helpers.filter((each) => each !== helper);
      helper.end();
      await terminal.reach('thinking');
    },
  });

  const delegate = (kind: string, input) =>
    begins(kind, async (terminal) => {
      const number = nextNumber();
      const prompt = `Check widget ${number} well`;
      const model = terminal.model.subagent(prompt);
      await say(terminal, tool('Agent', { description: 'Check', prompt, ...input(number) }));
      await terminal.until(`the ${kind} to begin`, model.isAsked);
      terminal.hasTeam ||= kind === 'teammate';
      terminal.helpers.push({ kind, model, end: () => model.script([text('The widget is fine.')]) });
    });

  /** The turn ends on a question, and the cron fires at the next full minute. */
  const cron = (prompt: string) => ({
    weight: 0.15,
    at: ['thinking'],
    // Of two terminals on one conversation, the cron may wake the other.
    when: (terminal) => !terminal.job && !(otherOf(terminal).pane && otherOf(terminal).id() === terminal.id()),
    async take(terminal) {
      const seconds = () => new Date().getSeconds();
      if (seconds() > 48) await delay((61 - seconds()) * 1000);
      await say(terminal, tool('CronCreate', { cron: '* * * * *', prompt, recurring: false }));
      await say(terminal, question(nextNumber()));
      await terminal.reach('thinking');
    },
  });

  return {
    task: begins('task', async (terminal) => {
      const { command, started, end } = longCommand(home, nextNumber());
      await say(terminal, bash(command, { run_in_background: true }));
      await terminal.until('the task to begin', started);
      terminal.helpers.push({ kind: 'task', end });
    }),
    subagent: delegate('subagent', () => ({ run_in_background: true })),
    teammate: delegate('teammate', (number) => ({ name: `tester${number}` })),
    'task-ends': ends('task'),
    'subagent-ends': ends('subagent'),
    'teammate-writes': ends('teammate'),
    'subagent-dialog': {
      weight: 8,
      at: ['idle', 'thinking'],
      when: (terminal) => terminal.helpers.some(({ model }) => model?.isAsked()),
      async take(terminal, dice) {
        const { model } = dice.pick(terminal.helpers.filter((helper) => helper.model?.isAsked()));
        model.script([bash(`touch job-${nextNumber()}`)]);
        // Nobody looks at this terminal, so our hook may keep the dialog for the panel. It is handed back from there.
        await inPanel(home, async (panel) => {
          const held = () => terminal.promptsIn(panel).find(({ request }) => request.kind === 'permission');
          await terminal.until('the dialog', () => held() || terminal.state() === 'dialog' || model.isAsked());
          if (held()) await panel.answer(held(), { type: 'dismiss' });
        });
        await terminal.until('the dialog', () => terminal.state() === 'dialog' || model.isAsked());
      },
    },
    message: {
      weight: 6,
      at: ['thinking'],
      when: (terminal, states) => states.get(otherOf(terminal)) === 'idle' && otherOf(terminal).id() !== terminal.id(),
      async take(terminal) {
        const to = `uds:${otherOf(terminal).entry().messagingSocketPath}`;
        await say(terminal, tool('SendMessage', { to, message: `Job ${nextNumber()} has moved`, summary: 'News' }));
        await otherOf(terminal).reach('thinking');
      },
    },
    'long-cron': cron('Look at the queue. '.repeat(80)),
    'loop-cron': cron('<<autonomous-loop>>'),
  };
}
