import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { matchTranscript } from '../../matcher/index.ts';
import { MAX_LINE_LENGTH } from '../../matcher/limits.ts';
import * as r from '../agents/transcripts/records.ts';

const asked = r.jsonl(r.prompt('Add rye'), r.says('Print the menu?'));
const WAITS = { waiting: true, tail: 'Print the menu?' };
const huge = 'x'.repeat(MAX_LINE_LENGTH);

/** Other writers put spaces after colons and order keys differently. */
const relaid = (records) =>
  records.map((record) => JSON.stringify({ type: record.type, ...record }, null, 1).replaceAll('\n', '')).join('\n');

describe.each([
  ['as the client writes it', r.jsonl],
  ['in another layout', relaid],
])('%s', (_, write) => {
  test.each([
    ['bookkeeping', [r.aiTitle('Menu'), r.system('turn_duration')]],
    ['unknown records', [{ type: 'weather', text: 'Done.' }, { sunny: true }]],
    ['a tool call', [r.toolCall(), r.toolResult('[Request interrupted by user]')]],
    ['thinking', [r.assistant([{ type: 'thinking', thinking: 'Done.' }]), r.says('\n')]],
    ['a sidechain', [r.user('Go', { isSidechain: true }), r.says('Done.', { isSidechain: true })]],
    ['an API error', [r.apiError('Overloaded.')]],
    ['compaction', r.compaction()],
    ['a finished task', [r.taskFinished(), r.queued('oven', 'task-notification')]],
    ['a cron', [r.system('scheduled_task_fire'), r.cronFired()]],
  ])('a question still waits after %s', (_, records) => {
    expect(matchTranscript(asked + write(records))).toMatchObject(WAITS);
  });

  test.each([
    ['a prompt', 'answered', [r.prompt('Yes')]],
    ['a prompt from an old client', 'answered', [r.user([{ type: 'text', text: 'Yes' }])]],
    ['a prompt that failed', 'answered', [r.prompt('Yes'), r.apiError('Overloaded.')]],
    ['a mid-turn prompt', 'answered', [r.queued('Yes', 'human')]],
    ['a choice in a dialog', 'answered', [r.toolResult('A4', { toolUseResult: { questions: [], answers: {} } })]],
    ['Esc', 'interrupted', [r.interruption()]],
    ['Esc in a tool', 'interrupted', [r.toolCall(), r.toolResult(), r.interruption({}, ' for tool use')]],
  ])('%s ends the wait, but not under the classic rules', (_, rule, records) => {
    expect(matchTranscript(asked + write(records))).toEqual({ waiting: false, tail: '', rule });
    expect(matchTranscript(asked + write(records), { rules: 'classic' })).toMatchObject(WAITS);
  });
});

test.each([
  ['a BOM', `\ufeff${r.jsonl(r.says('Print the menu?'))}`],
  ['CRLF and blank lines', asked.replaceAll('\n', '\r\n\r\n \n')],
  ['no final newline', asked.trimEnd()],
  ['a cut first line', asked.slice(40)],
  ['a cut last line', asked + r.jsonl(r.says('Done.')).slice(0, -20)],
  ['a huge cut last line', asked + r.jsonl(r.says(huge)).slice(0, -200)],
  ['a huge tool result', asked + r.jsonl(r.toolResult(huge))],
])('%s leaves the verdict alone', (_, text) => {
  expect(matchTranscript(text)).toMatchObject(WAITS);
});

test('a line over the limit never uncovers the question before it', () => {
  expect(matchTranscript(asked + r.jsonl(r.prompt(huge))).rule).toBe('answered');
  expect(matchTranscript(asked + r.jsonl(r.says(huge))).rule).toBe('too-long');
});

test('the blocks of one message are read together, and those of two are not', () => {
  const transcript = (id) => r.jsonl(r.says('Rye is in.', { id }), r.aiTitle('Menu'), r.says('Print?', { id: 'b' }));
  expect(matchTranscript(transcript('b')).tail).toBe('Rye is in. Print?');
  expect(matchTranscript(transcript('a')).tail).toBe('Print?');
});

test.each(['', 'Print the menu?', '{"type":"module"}', '[1]\nnull\n', '{\n  "type": "user"\n}'])(
  '%j is no transcript',
  (text) => expect(matchTranscript(text).rule).toBe('not-a-transcript'),
);

test.each([
  ['a service log', { type: 'request', uuid: 'u', path: '/menu' }],
  ['an event log', { type: 'click', sessionId: 's' }],
  ['an audit log', { uuid: 'u', type: 'user', message: 'signed in' }],
  ['a system log', { type: 'system', uuid: 'u', message: 'booted' }],
  ['a call log', { type: 'hangup', call_id: 'c' }],
  ['a list of recipes', { id: 1, instructions: 'Knead.' }],
  ['a log of requests', { request: { content: [{ type: 'tool_result' }] } }],
  ["another agent's session", { uuid: 'u', sessionId: 's', type: 'assistant', message: { parts: [{ text: 'Go?' }] } }],
])('%s is no transcript, and its records hide nothing in one', (_, record) => {
  expect(matchTranscript(r.jsonl(record, record)).rule).toBe('not-a-transcript');
  expect(matchTranscript(asked + r.jsonl(record))).toMatchObject(WAITS);
});

test('records with bare CR between them are refused, not taken for one', () => {
  expect(matchTranscript((r.jsonl(r.aiTitle('Menu')) + asked).replaceAll('\n', '\r')).rule).toBe('not-a-transcript');
});

test('a transcript in which the agent has not spoken is not waiting', () => {
  expect(matchTranscript(r.jsonl(r.aiTitle('Menu')))).toEqual({ waiting: false, tail: '', rule: 'no-message' });
});

test('no value in a record makes it throw', () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const record = fc.record({
    type: fc.constantFrom('user', 'assistant', 'attachment', 'system'),
    message: fc.oneof(any, fc.record({ id: any, content: fc.oneof(any, fc.array(any)) })),
    attachment: any,
    origin: any,
    timestamp: any,
    uuid: fc.constant('u'),
    isSidechain: fc.constant(false),
  });
  fc.assert(
    fc.property(fc.array(record, { minLength: 1 }), (records) => {
      expect(matchTranscript(r.jsonl(records)).rule).not.toBe('not-a-transcript');
    }),
    { seed: 1, numRuns: 300 },
  );
});
