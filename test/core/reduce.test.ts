import { describe, expect, test } from 'vitest';
import {
  closed,
  deliver,
  dialog,
  end,
  failure,
  note,
  pending,
  prompt,
  reminded,
  start,
  stop,
  timed,
  tool,
  wakeUp,
} from './steps.ts';

const sub = { subagent: 'helper' };
const table = (rows) =>
  test.each(rows)('%s', (_name, steps, expected) => expect(pending(deliver(timed(steps)))).toEqual(expected));

describe('a session starts', () => {
  table([
    ['with no wait', [start], []],
    ['and a compaction keeps the clock and count', [stop('A?'), reminded(1), start], ['A?@1×1']],
    ['again after its end, with nothing from before', [stop('A?'), end, start], []],
    ['again after its end, and can ask', [end, start, stop('A?')], ['A?@3']],
  ]);
});

describe("a person's prompt", () => {
  table([
    ['ends a question', [stop('A?'), prompt()], []],
    ['ends a failure', [failure('limit'), prompt()], []],
    ['ends a note', [prompt(), note('N'), prompt()], []],
    ['leaves a dialog that it was typed over', [prompt('t1'), dialog('D', { turnId: 't1' }), prompt('t1')], ['D@2']],
    ['ends the dialog of an earlier turn', [prompt('t1'), dialog('D', { turnId: 't1' }), prompt('t2')], []],
    ["leaves a subagent's dialog", [dialog('D', { ...sub, turnId: 't1' }), prompt('t2')], ['D@1']],
    ['lets the same question earn reminders again', [stop('A?'), reminded(3, 'spent'), prompt(), stop('A?')], ['A?@4']],
  ]);
});

describe('a wake-up by a task or cron', () => {
  const asked = [prompt(), stop('A?', ['tick']), reminded(1)];
  table([
    ['is no answer', [...asked, wakeUp], ['A?@2×1']],
    ['is known by the text of a cron', [...asked, prompt(undefined, 'tick')], ['A?@2×1']],
    ['is not mistaken for other text', [...asked, prompt(undefined, 'tock')], []],
    ['keeps the question through its tool calls', [...asked, wakeUp, tool('Checking.')], ['A?@2×1']],
    ['keeps the question past its clean finish', [...asked, wakeUp, stop('Built.')], ['A?@2×1']],
    ['keeps the question past its failure', [...asked, wakeUp, failure('limit')], ['A?@2×1', 'limit@5']],
    ['keeps the question when its own aside passes', [...asked, wakeUp, tool('B?'), stop('Built.')], ['A?@2×1']],
    ['keeps the question when its own note is dropped', [...asked, wakeUp, note('N'), stop('Built.')], ['A?@2×1']],
    ['replaces the question with a new one', [...asked, wakeUp, stop('B?')], ['B?@5']],
    ['keeps the clock and count of a repeated question', [...asked, wakeUp, stop('A?')], ['A?@2×1']],
    ['earns a spent question nothing', [stop('A?'), reminded(3, 'spent'), wakeUp, tool('A?'), stop('A?')], []],
    [
      'earns nothing by asking in turns',
      [stop('A?'), reminded(3, 'spent'), wakeUp, stop('B?'), wakeUp, stop('A?')],
      [],
    ],
    ['keeps a note that was left between turns', [stop('Built.'), note('N'), wakeUp, stop('Built.')], ['N@2']],
    ['has no say in a later turn that fires no prompt', [...asked, wakeUp, stop('Built.'), stop('Listed.')], []],
  ]);
});

describe('the end of a tool call', () => {
  table([
    ['ends its own dialog', [dialog('D'), tool(undefined, { call: 'D' })], []],
    ["leaves another call's dialog", [dialog('D'), tool()], ['D@1']],
    ['writes a question', [prompt(), tool('A?')], ['A?@2']],
    ['restarts the clock', [prompt(), tool('A?'), tool('A?')], ['A?@3']],
    ['clears a question that the agent has moved on from', [prompt(), tool('A?'), tool('Fixing.')], []],
    ["leaves this turn's note, and restarts its clock", [prompt(), note('N'), tool('Fixing.')], ['N@3']],
    ['ends a failure', [failure('limit'), tool()], []],
    ["in a subagent leaves the parent's question", [stop('A?'), tool('Fixing.', sub)], ['A?@1']],
    ['in a subagent ends its dialog', [stop('A?'), dialog('D', sub), tool(undefined, { ...sub, call: 'D' })], ['A?@1']],
  ]);
});

describe('the end of a turn', () => {
  table([
    ['writes a question', [prompt(), stop('A?')], ['A?@2']],
    ['says nothing of finished work', [prompt(), tool('A?'), stop('Built.')], []],
    ['says nothing when it has no text', [prompt(), stop()], []],
    ["uses the words of this turn's last note", [prompt(), note('M'), note('N'), stop('A?')], ['N@4']],
    ['clears the note with finished work', [prompt(), note('N'), stop('Built.')], []],
    ["does not use an earlier turn's note", [prompt(), note('N'), stop('A?'), wakeUp, stop('B?')], ['B?@5']],
    ['keeps the count of a staged question', [prompt(), tool('A?'), reminded(1), stop('A?')], ['A?@4×1']],
    ["ends the main thread's dialog", [prompt(), dialog('D'), stop('Built.')], []],
    ["leaves a subagent's dialog beside the question", [dialog('D', sub), stop('A?')], ['D@1', 'A?@2']],
    ['ends a failure', [failure('limit'), wakeUp, stop('Built.')], []],
  ]);
});

describe('dialogs, failures and notes', () => {
  table([
    ["an agent's new dialog replaces its last", [dialog('D'), dialog('E')], ['E@2']],
    ['two agents have a dialog each', [dialog('D'), dialog('E', sub)], ['D@1', 'E@2']],
    ['a form waits', [dialog('F', { form: 'form' })], ['F@1']],
    ['a form ends with its response', [dialog('F', { form: 'form' }), closed('F')], []],
    ['a failure replaces what its turn staged', [prompt(), note('N'), dialog('D'), failure('limit')], ['limit@4']],
    ['a repeated failure is one wait', [failure('limit'), reminded(2), wakeUp, failure('limit')], ['limit@1×2']],
    ['a note between turns rewords the question', [prompt(), stop('A?'), reminded(1), note('N')], ['N@2×1']],
    ['the end of the session clears all', [stop('A?'), dialog('D', sub), end], []],
    ['nothing waits after the end', [end, tool('A?'), failure('limit')], []],
  ]);
});
