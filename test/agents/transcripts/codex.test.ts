import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { matchTranscript } from '../../../matcher/index.ts';
import { MAX_LINE_LENGTH } from '../../../matcher/limits.ts';
import { jsonl } from './records.ts';
import * as c from './rollout.ts';

const QUESTION = 'Should I print the menu?';
const WAITS = { waiting: true, tail: QUESTION };
const huge = 'x'.repeat(MAX_LINE_LENGTH);

describe.each([
  ['today', c.today],
  ['with message events', c.withMessageEvents],
  ['without envelopes', c.bare],
])('a rollout %s', (_, { prompt, says, item }) => {
  const asked = jsonl(prompt('Add rye'), says(QUESTION));
  const user = (text) => item(c.message('user', text));

  test('is judged by its last message', () => {
    expect(matchTranscript(asked)).toMatchObject(WAITS);
    expect(matchTranscript(asked + jsonl(prompt('Yes'), says('It is printed.'))).waiting).toBe(false);
  });

  test.each([
    ['injected context', user('<environment_context>\n<cwd>/bakery</cwd>\n</environment_context>')],
    ['project instructions', user('# AGENTS.md instructions for /bakery\n\nWeigh everything.')],
    ['a hook prompt', user('<hook_prompt hook_run_id="stop:1">Check the oven</hook_prompt>')],
    ['a developer message', item(c.message('developer', 'Be brief.'))],
    ['tool output', item(c.toolOutput('Done.'))],
    ['a huge tool output', item(c.toolOutput(huge))],
    ['a dialog that nobody answered', item(c.toolOutput('{"answers":{}}'))],
    ['unknown records', [c.record('weather', { text: 'Done.' }), { type: 'weather', uuid: 'u' }]],
  ])('still waits after %s', (_, records) => {
    expect(matchTranscript(asked + jsonl(records))).toMatchObject(WAITS);
  });

  test.each([
    ['a prompt', prompt('Yes')],
    ['a prompt that starts with a tag', user('<b>Yes</b>, on card')],
    ['a huge prompt', user(huge)],
    ['a choice in a dialog', item(c.toolOutput('{"answers":{"paper":{"answers":["A4"]}}}'))],
  ])('is answered by %s, but not under the classic rules', (_, records) => {
    expect(matchTranscript(asked + jsonl(records)).rule).toBe('answered');
    expect(matchTranscript(asked + jsonl(records), { rules: 'classic' })).toMatchObject(WAITS);
  });

  test('can be cut at any line or byte before its last message', () => {
    for (let at = 0; at <= asked.lastIndexOf('\n', asked.lastIndexOf(QUESTION)) + 1; at++) {
      expect(matchTranscript(asked.slice(at))).toMatchObject(WAITS);
    }
  });

  test('can have a BOM, CRLF, blank lines and a write in progress', () => {
    const text = `\ufeff${asked.replaceAll('\n', '\r\n\r\n')}${jsonl(user('Yes')).slice(0, -9)}`;
    expect(matchTranscript(text)).toMatchObject(WAITS);
  });

  test('is refused when its last message is over the limit', () => {
    expect(matchTranscript(asked + jsonl(says(huge))).rule).toBe('too-long');
  });
});

const asked = jsonl(c.today.prompt('Add rye'), c.today.says(QUESTION));

test.each([
  ['Esc', 'interrupted', [c.item(c.message('assistant', QUESTION)), c.aborted()]],
  ['a rollback', 'interrupted', [c.event('thread_rolled_back', { num_turns: 1 })]],
  ['a prompt that failed', 'answered', [...c.today.prompt('Yes'), c.failed()]],
  ['a prompt that is one element', 'answered', c.withMessageEvents.prompt('<p>Rye</p>')],
])('%s ends the wait', (_, rule, records) => {
  expect(matchTranscript(asked + jsonl(records))).toEqual({ waiting: false, tail: '', rule });
});

test.each([
  ['plain text from the harness', [c.item(c.message('user', 'Carry on.', c.writtenBy('harness')))]],
  ['an event for injected context', [c.event('user_message', { message: 'x', kind: 'environment_context' })]],
  ['compaction', [...c.compaction('Rye was added.'), c.finished(null)]],
])('a question still waits after %s', (_, records) => {
  expect(matchTranscript(asked + jsonl(records))).toMatchObject(WAITS);
});

test('no value in a record makes it throw', () => {
  const any = fc.jsonValue({ maxDepth: 2 });
  const payload = fc.record({
    type: fc.constantFrom('message', 'function_call_output', 'item_completed', 'agent_message', 'task_complete'),
    role: fc.constantFrom('user', 'assistant'),
    content: fc.oneof(any, fc.array(any)),
    ...Object.fromEntries(['item', 'output', 'message', 'last_agent_message'].map((key) => [key, any])),
    internal_chat_message_metadata_passthrough: fc.oneof(any, fc.record({ content_item_metadata: any })),
  });
  const record = fc.record({ type: fc.constantFrom('response_item', 'event_msg', 'compacted'), payload });
  fc.assert(
    fc.property(fc.array(record, { minLength: 1 }), (records) => {
      expect(matchTranscript(jsonl(records)).rule).not.toBe('not-a-transcript');
    }),
    { seed: 1, numRuns: 300 },
  );
});
