// What the model does when the client has asked it.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planFile } from '../../e2e/client/calls.ts';
import { bash, multipleChoice, text, tool } from '../../rig/claude/turns.ts';
import { writeWithFolders } from '../../rig/home.ts';

export const question = (number: number) => text(`Which port should I use for job ${number}?`);

/** The model gives this turn, and the client comes to rest. */
export async function say(terminal, ...blocks) {
  terminal.model.script(blocks);
  await terminal.rest();
}

/** A command that runs until `end`. The allowed one needs no permission. */
export function longCommand(home, number: number, { isAllowed = true } = {}) {
  const file = join(home.project, `running-${number}`);
  return {
    command: `sh ${isAllowed ? './' : ''}wait.sh running-${number}`,
    started: () => existsSync(file),
    end: () => rmSync(file, { force: true }),
  };
}

export function modelSteps({ home, nextNumber }) {
  const step = (weight: number, take) => ({ weight, at: ['thinking'], take });
  const calls = (weight: number, blocks) => step(weight, (terminal) => say(terminal, ...blocks()));
  const touch = () => bash(`touch job-${nextNumber()}`);
  const query = () => tool('mcp__release__query', { job: nextNumber() });
  function readOutside() {
    const file_path = join(home.root, `outside-${nextNumber()}`, 'notes.txt');
    writeWithFolders(file_path, 'Notes');
    return tool('Read', { file_path });
  }
  function runLong(terminal) {
    terminal.running = longCommand(home, nextNumber(), { isAllowed: false });
    return say(terminal, bash(terminal.running.command));
  }

  return {
    ask: calls(22, () => [question(nextNumber())]),
    finish: calls(10, () => [text(`Job ${nextNumber()} is done.`)]),
    work: calls(3, () => [text('I will look at the files.'), bash('ls')]),
    command: calls(3, () => [touch()]),
    'serial-calls': calls(3, () => [touch(), touch()]),
    'parallel-reads': calls(3, () => [readOutside(), readOutside(), readOutside()]),
    'parallel-queries': calls(2, () => [query(), query()]),
    choice: calls(3, () => [multipleChoice(`Which queue for job ${nextNumber()}?`, ['Redis', 'Kafka'])]),
    form: calls(1.5, () => [tool('mcp__release__deploy', {})]),
    url: calls(1.5, () => [tool('mcp__release__login', {})]),
    'long-command': step(2, runLong),
    'end-command': {
      weight: 30,
      at: ['running'],
      async take(terminal) {
        terminal.running.end();
        await terminal.reach('thinking', 'dialog');
      },
    },
    plan: step(2, async (terminal) => {
      if (!terminal.screen().includes('plan mode on')) await say(terminal, tool('EnterPlanMode', {}));
      if (terminal.state() !== 'thinking') return;
      writeWithFolders(planFile(terminal.model), `Do job ${nextNumber()}.`);
      await say(terminal, tool('ExitPlanMode', {}));
    }),
    'hook-goes-on': step(3, async (terminal) => {
      writeFileSync(join(home.home, 'block'), '');
      await say(terminal, question(nextNumber()));
      await terminal.reach('thinking');
    }),
    'hook-allows': step(2, async (terminal) => {
      writeFileSync(join(home.home, 'allow'), '');
      await runLong(terminal);
      await terminal.reach('running', 'thinking');
      rmSync(join(home.home, 'allow'), { force: true });
    }),
  };
}
