// What the person does, at the terminal or in the panel.
import { poll } from '../../../src/system/poll.ts';
import { inPanel } from '../ours.ts';
import { longCommand } from './model-steps.ts';
import { dialogOn, partsOf, questionOn } from './screen.ts';

const ANSWERS = {
  permission: { type: 'allow', scope: 'once' },
  choice: { type: 'choices', choices: [['Redis']] },
  plan: { type: 'approve-plan', mode: 'default' },
};

export function personSteps({ home, nextNumber }) {
  const kindAt = (terminal) => dialogOn(terminal.screen())?.kind;
  const words = () => `Please do job ${nextNumber()}`;
  const press = (terminal, ...keys) => terminal.answer((isGone) => terminal.press(keys, isGone));
  async function openRewind(terminal, dice) {
    if (dice.chance(0.5)) await terminal.enter('/rewind');
    else await terminal.press(['Escape', 'Escape'], () => terminal.screen().includes('Rewind'));
    await terminal.see('❯ (current)');
  }
  const mayRewind = (terminal) =>
    !terminal.job && /^❯ Please/m.test(partsOf(terminal.screen()).said.join('\n').split('/compact').at(-1));

  return {
    prompt: {
      weight: 22,
      at: ['idle'],
      async take(terminal) {
        await terminal.enter(words());
        await terminal.reach('thinking');
      },
    },
    'send-draft': {
      weight: 40,
      at: ['draft'],
      async take(terminal) {
        const { draft } = partsOf(terminal.screen());
        const command = /running-(\d+)/.exec(draft)?.[1];
        terminal.running = command && longCommand(home, Number(command));
        terminal.pane.press('Enter');
        // Esc in a turn that a machine began brings back the last thing typed, which may be `/clear`.
        await (draft.startsWith('/') ? terminal.reach('idle') : terminal.reach('thinking', 'running'));
      },
    },
    bang: {
      weight: 3,
      at: ['idle'],
      async take(terminal) {
        terminal.running = longCommand(home, nextNumber());
        await terminal.press(['!'], () => /^─{3,}.*\n!/m.test(terminal.screen()));
        await terminal.enter(terminal.running.command);
        await terminal.reach('running');
      },
    },
    menu: {
      weight: 1,
      at: ['idle'],
      async take(terminal) {
        await terminal.enter('/status');
        await terminal.see('Session ID:');
        await terminal.press(['Escape'], () => !terminal.screen().includes('Session ID:'));
        await terminal.rest();
      },
    },
    rewind: {
      weight: 3,
      at: ['idle'],
      when: mayRewind,
      async take(terminal, dice) {
        await openRewind(terminal, dice);
        await terminal.press(['Up'], () => !terminal.screen().includes('❯ (current)'));
        await terminal.press(['Enter'], () => terminal.screen().includes('❯ 1. Restore'));
        await terminal.press(['Enter'], () => !terminal.screen().includes('❯ 1. Restore'));
        await terminal.rest();
      },
    },
    'cancel-rewind': {
      weight: 1,
      at: ['idle'],
      when: mayRewind,
      async take(terminal, dice) {
        await openRewind(terminal, dice);
        await terminal.press(['Escape'], () => !terminal.screen().includes('❯ (current)'));
        await terminal.rest();
      },
    },
    esc: {
      weight: 3,
      at: ['thinking', 'running'],
      async take(terminal) {
        terminal.pane.press('Escape');
        await terminal.until('the request to end', () => !terminal.model.isAsked());
        // A `!` command goes back to the prompt box, and may be sent again.
        await terminal.until('the turn to stop', () => !terminal.screen().includes('esc to interrupt'));
        terminal.running?.end();
        await terminal.rest();
      },
    },
    yes: {
      weight: 20,
      at: ['dialog'],
      when: (terminal) => kindAt(terminal) !== 'form',
      take: (terminal) => press(terminal, /(\d)\. Yes, manually/.exec(terminal.screen())?.[1] ?? '1'),
    },
    'esc-dialog': { weight: 7, at: ['dialog'], take: (terminal) => press(terminal, 'Escape') },
    'no-with-words': {
      weight: 7,
      at: ['dialog'],
      when: (terminal) => terminal.screen().includes('tab to amend'),
      async take(terminal) {
        await terminal.press(['Up'], () => /❯ \d\. No/.test(terminal.screen()));
        await terminal.press(['Tab'], () => /❯ \d\. No,/.test(terminal.screen()));
        terminal.pane.type('not that');
        await terminal.see(/❯ \d\. No, not that/);
        await press(terminal, 'Enter');
      },
    },
    'panel-answer': {
      weight: 10,
      at: ['dialog'],
      when: (terminal) => kindAt(terminal) !== 'form',
      take: (terminal, dice) =>
        inPanel(home, async (panel) => {
          const answerable = () => terminal.promptsIn(panel).filter(({ request }) => ANSWERS[request.kind]);
          // A dialog that our hook has handed back can be answered only in the terminal.
          if (!(await poll(() => answerable().length > 0, 3000))) return;
          const prompt = dice.pick(answerable());
          const answer = dice.chance(0.7) ? ANSWERS[prompt.request.kind] : { type: 'deny' };
          await terminal.answer(async (isGone) => {
            const refusal = await panel.answer(prompt, prompt.request.kind === 'choice' ? ANSWERS.choice : answer);
            if (refusal) throw new Error(refusal);
            await terminal.until('the dialog to change', isGone);
          });
        }),
    },
    'panel-reply': {
      weight: 4,
      at: ['idle'],
      when: (terminal) => !terminal.job && questionOn(terminal.screen()),
      take: (terminal) =>
        inPanel(home, async (panel) => {
          const prompt = await terminal.until('the card', () => terminal.promptsIn(panel)[0]);
          const refusal = await panel.answer(prompt, { type: 'text', text: words() });
          if (refusal) throw new Error(refusal);
          await terminal.reach('thinking');
        }),
    },
  };
}
