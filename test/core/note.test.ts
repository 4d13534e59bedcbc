import { describe, expect, test } from 'vitest';
import { readReceipt, receiptOf } from '../../src/agents/note-receipt.ts';
import { withoutGreeting } from '../../src/core/greeting.ts';
import { reduce } from '../../src/core/reduce.ts';
import { deliver, failure, note, pending, prompt, reminded, stop, take, timed, tool, wakeUp } from './steps.ts';

const vagueStop = { ...stop('It is in the drawer.'), isInconclusive: true };
/** A call whose hook brings the note that was left `at`. */
const carrying = (text, at) => ({ ...tool(), note: { text, at } });
const inTurn = (step) => ({ ...step, turnId: 't' });

function* orders(steps) {
  if (steps.length === 0) yield [];
  for (const step of steps) for (const rest of orders(steps.filter((other) => other !== step))) yield [step, ...rest];
}

describe('at the end of a turn, whenever the hooks of its calls land', () => {
  test.each([
    ['a note that was the last call stands', [tool(), note('N'), tool(), vagueStop], ['N@5']],
    ['a note that another call followed is dropped', [note('N'), tool(), tool(), vagueStop], []],
    ['a note is dropped with complete work', [note('N'), tool(), stop('Done.')], []],
    [
      "a subagent's call is not the turn's",
      [note('N'), tool(), tool(undefined, { subagent: 'a' }), vagueStop],
      ['N@5'],
    ],
    ['a question of its own is dropped', [tool('A?'), vagueStop], []],
    ['a carried note that was the last call stands', [tool(), carrying('N', 2.5), vagueStop], ['N@4']],
    ['the later of two carried notes stands', [carrying('M', 1.5), carrying('N', 2.5), vagueStop], ['N@4']],
    ['a carried note that another call followed is dropped', [carrying('N', 1.5), tool(), vagueStop], []],
    ['a carried note is dropped with complete work', [carrying('N', 1.5), stop('Done.')], []],
    ['a carried note words the question', [carrying('M', 1.5), carrying('N', 2.5), tool(), stop('A?')], ['N@5']],
    ['a carried note is dropped with a failed turn', [carrying('N', 1.5), failure('limit')], ['limit@3']],
    ['a carried note is ended by the answer', [carrying('N', 1.5), vagueStop, prompt()], []],
    ['a note from before the turn is not carried into it', [carrying('N', 0.5), vagueStop], []],
  ])('%s', (_name, steps, expected) => {
    const [first, ...rest] = timed([prompt(), ...steps]);
    const inStep = rest.filter(({ type }) => type !== 'tool-ended');
    const keepsStep = (order) => order.filter((step) => inStep.includes(step)).every((step, at) => step === inStep[at]);
    // A call that began after the note cannot land before it.
    const isPossible = (order) =>
      order.every((step, at) => step.type !== 'noted' || order.slice(0, at).every((other) => other.at < step.at));
    for (const order of [...orders(rest)].filter(keepsStep).filter(isPossible))
      expect(pending(deliver([first, ...order])), `in the order ${order.map(({ at }) => at)}`).toEqual(expected);
  });
});

const written = (text) => ({ type: 'files-edited', edits: { text } });
const disowned = (text) => ({ type: 'note-disowned', text });
const codexCall = (fields) => ({ type: 'dialog-closed', call: 'c', isCallEnd: true, ...fields });

test.each([
  ['by file stands', [prompt(), written('N'), tool(), vagueStop], ['N@4']],
  ['outlasts its own hook, started after the end', [prompt('t'), note('N'), vagueStop, inTurn(tool('Hm.'))], ['N@3']],
  ['does not outlast two such hooks', [prompt('t'), note('N'), vagueStop, inTurn(tool()), inTurn(tool())], []],
  ['is carried by a hook that started after the end', [prompt(), vagueStop, carrying('N', 1.5)], ['N@2']],
  ['is not carried so past complete work', [prompt(), stop('Done.'), carrying('N', 1.5)], []],
  [
    'is carried by a hook that found its turn over',
    [prompt(), vagueStop, codexCall({ note: { text: 'N', at: 1.5 } })],
    ['N@2'],
  ],
  ['outlasts a command that outlives the turn', [prompt(), note('N'), tool(), vagueStop, codexCall()], ['N@4']],
  ['outlasts a wake-up', [prompt(), note('N'), tool(), vagueStop, wakeUp, tool(), stop('Done.')], ['N@4']],
  [
    'keeps its count when a cron repeats it',
    [prompt(), note('N'), vagueStop, reminded(1), wakeUp, note('N'), vagueStop],
    ['N@3×1'],
  ],
  ['between turns is not the last call of the next', [prompt(), stop('Done.'), note('N'), vagueStop], []],
])('a note %s', (_name, steps, expected) => expect(pending(deliver(timed(steps)))).toEqual(expected));

test('a late call gives back the question that a note had replaced', () => {
  const steps = timed([prompt(), stop('A?'), wakeUp, note('N'), tool(), vagueStop]);
  expect(pending(deliver(steps))).toEqual(['N@6']);
  expect(pending(deliver([...steps, { ...tool(), at: 5.5 }]))).toEqual(['A?@2']);
});

describe("a note in another session's file", () => {
  const placed = { type: 'session-started', origin: { agent: 'claude', env: {} } };

  test.each([
    ['that was idle', []],
    ['that was waiting', [prompt(), stop('A?'), reminded(1)]],
    ['whose reminders were spent', [prompt(), stop('A?'), reminded(3, 'spent')]],
    ['that had a note of its own', [prompt(), note('Own')]],
  ])('leaves a session %s as it was', (_name, steps) => {
    const before = deliver(timed([placed, ...steps]));
    for (const moves of [
      [written('X'), disowned('X')],
      [written('X'), written('Y'), disowned('X'), disowned('Y')],
      [written('X'), written('Y'), disowned('Y'), disowned('X')],
    ]) {
      const after = moves.map((step, index) => ({ ...step, at: 10 + index })).reduce(take, before);
      expect(after.waits).toEqual(before.waits);
    }
  });

  test.each([
    ['its own question', [written('X'), stop('A?')], ['A?@4']],
    ['its own note', [note('Own'), written('X'), stop('A?')], ['Own@5']],
    ['nothing', [written('X'), vagueStop], []],
  ])('leaves a turn that ended meanwhile with %s', (_name, steps, expected) => {
    expect(pending(deliver(timed([placed, prompt(), ...steps, disowned('X')])))).toEqual(expected);
  });

  test('leaves no record of a session that is gone', () => {
    expect(reduce(deliver(timed([written('X')])), disowned('X'), 2)).toEqual({});
  });
});

describe('a receipt', () => {
  const left = { text: 'Plug in the key [now]', at: 1234 };
  const receipt = receiptOf('s', left);

  test.each([
    ['alone', 's', receipt, left],
    ['among other output', 's', `Exit code 1\r\nbuilding…${receipt}\r\nNoted.`, left],
    ['after an earlier one', 's', `${receiptOf('s', { text: 'Old', at: 1 })}\n${receipt}`, left],
    ['in a second terminal', 's@42', receipt, left],
    ['of another session', 'other', receipt, undefined],
    ['with other words', 's', receipt.replace('key', 'cable'), undefined],
    ['with another time', 's', receipt.replace('1234', '1235'), undefined],
    ['that is made up', 's', '[nudge-note 1234 a-b-c] Plug in the key', undefined],
  ])('%s', (_name, session, output, expected) => expect(readReceipt(session, output)).toEqual(expected));
});

test.each([
  ['Hey Sam, over here on the billing v2.1 work. Pick a port.', true, 'Pick a port.'],
  ['Hi Mary Ann — back over here in the docs session, pick a port.', true, 'pick a port.'],
  ['Hello! Pick a port.', true, 'Pick a port.'],
  ['Hey, Postgres or SQLite?', true, 'Postgres or SQLite?'],
  ['Hey Sam, over here on the backup job. Swap the tape.', false, 'over here on the backup job. Swap the tape.'],
  ['Hey Sam!', true, 'Hey Sam!'],
  ['Hi-res export is ready. Upload it?', true, 'Hi-res export is ready. Upload it?'],
  ['Hey can you, please, log in?', true, 'Hey can you, please, log in?'],
])('the note "%s" loses only its greeting', (text, isNamed, expected) => {
  expect(withoutGreeting(text, isNamed)).toBe(expected);
});
