// Transcripts of both agents, through the matcher's reader and the panel's.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { matchMessage, matchTranscript } from '../../matcher/index.ts';
import { matchLines } from '../../matcher/transcript/match.ts';
import { matchTurns } from '../../matcher/transcript/turns.ts';
import { readClaudeConversation } from '../../src/agents/claude/conversation.ts';
import { currentTurnText, readTitle } from '../../src/agents/claude/transcript.ts';
import { readCodexConversation } from '../../src/agents/codex/conversation.ts';
import { readConversation, readProgress } from '../../src/agents/transcripts/conversation.ts';
import { withRegularFile } from '../../src/agents/transcripts/file.ts';
import { linesFromEnd } from '../../src/agents/transcripts/lines-from-end.ts';
import { linesFromStart } from '../../src/agents/transcripts/lines-from-start.ts';
import * as claude from '../agents/transcripts/records.ts';
import * as codex from '../agents/transcripts/rollout.ts';
import { growsLinearly } from './growth.ts';
import { chunkSizes, fixtures, inChunks, madeOf, mutatedText, mutatedValue, oneOf } from './inputs.ts';
import { message } from './sentences.ts';

const { jsonl } = claude;
/** What the readers look for, as an agent that works on such a reader would write it. */
const PIECES = [
  ...' \n\r\\"{}[]<>:,aé𠮷\u2028',
  ...['"isSidechain":true', '"type":"text"', '"content":[{"tool_use_id":"', '"answers":', '}\r{', 'aiTitle"', '\\n'],
  ...['<system-reminder>', '</system-reminder>', '<ide_a>', '<pasted_content', '<command-name>', '<bash-input>'],
  ...['*** Add File: ', 'exec_command({cmd:"', 'Stop hook feedback:'],
];
/** A tool's input and result are objects, so their keys stand in the line unescaped. */
const LOOKALIKES = [
  { isSidechain: true },
  { attachment: { type: 'file' } },
  { content: [{ tool_use_id: 'toolu_2' }] },
  { content: [{ type: 'tool_use' }] },
  { type: 'text', role: 'user' },
  { type: 'ai-title', aiTitle: 'Other' },
];
/** Moves what follows across the end of a line's head, and of a chunk. */
const padding = fc.oneof(fc.nat(40), fc.integer({ min: 1700, max: 2100 }), fc.integer({ min: 64_000, max: 66_000 }));
const bulk = fc.tuple(padding, madeOf(PIECES)).map(([length, text]) => 'x'.repeat(length) + text);
const said = message.filter((text) => text.trim() !== '');
const typed = bulk.map((text) => `Go on. ${text}`);

const codexFormat = (format) => ({
  read: readCodexConversation,
  says: format.says,
  prompt: format.prompt,
  work: bulk.map((input) => [
    format.item({ type: 'custom_tool_call', name: 'exec', call_id: 'call_1', input }),
    format.item(codex.toolOutput(`Exit 0 ${input}`)),
  ]),
  aside: fc.constant(codex.event('token_count')),
});
const FORMATS = [
  {
    read: readClaudeConversation,
    says: claude.says,
    prompt: claude.prompt,
    work: fc
      .tuple(bulk, oneOf(LOOKALIKES))
      .map(([command, input]) => [
        claude.toolCall({ ...input, command }),
        claude.toolResult(command, { toolUseResult: input }),
      ]),
    aside: fc.oneof(
      said.map((text) => claude.says(text, { isSidechain: true })),
      typed.map((text) => claude.prompt(text, { isSidechain: true })),
      bulk.map(claude.aiTitle),
      oneOf([claude.compaction(), claude.system('turn_duration')]),
    ),
  },
  codexFormat(codex.today),
  codexFormat(codex.withMessageEvents),
];

/** A session, and what was typed, called and said in each of its turns. */
const session = fc.nat(FORMATS.length - 1).chain((index) => {
  const { says, prompt, work, aside } = FORMATS[index];
  const few = (records) => fc.array(records, { maxLength: 2 });
  const turn = fc.record({ typed, work: few(work), said, after: few(aside) });
  return fc.array(turn, { minLength: 1, maxLength: 3 }).map((turns) => ({
    index,
    turns,
    records: turns.flatMap((each) => [prompt(each.typed), each.work, says(each.said), each.after].flat(2)),
  }));
});

const SAMPLES = fixtures('transcripts');
const sampleRecords = oneOf(SAMPLES).map((text) => text.trim().split('\n').map(JSON.parse));
const damaged = fc.oneof(
  mutatedText(oneOf(SAMPLES), PIECES),
  mutatedValue(
    fc.oneof(
      sampleRecords,
      session.map(({ records }) => records),
    ),
  ).map((records) => jsonl(records)),
);

/** As other tools write JSON: Python puts a space after each mark, and `jq -S` sorts the keys. */
const sortKeys = (_, value) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
const LAYOUTS = [
  (record) => JSON.stringify(record),
  (record) => JSON.stringify(record, null, 1).replace(/\n */g, ' '),
  (record) => JSON.stringify(record, sortKeys),
];
const saving = fc.record({ start: oneOf(['', '\ufeff', '\n']), lineEnd: oneOf(['\n', '\r\n', '\n\n', ' \r\n\r\n']) });

async function turnsOf(chunks) {
  const verdicts = [];
  for await (const { verdict } of matchTurns(linesFromStart(chunks), {})) verdicts.push(verdict);
  return verdicts;
}

export function transcripts(home) {
  const path = join(home.root, 'session.jsonl');
  function fromFile(text, read) {
    writeFileSync(path, text);
    const items = readConversation(path, read).items.map(({ id, ...item }) => item);
    const verdict = withRegularFile(path, (file) => matchLines(linesFromEnd(file, Infinity), {}));
    return { verdict, items, progress: readProgress(path, read), text: currentTurnText(path), title: readTitle(path) };
  }
  return {
    'each turn is judged by its last message, and shown whole, however the file is saved or arrives': fc.asyncProperty(
      session,
      oneOf(LAYOUTS),
      saving,
      chunkSizes,
      async ({ index, turns, records }, layout, { start, lineEnd }, sizes) => {
        const text = start + records.map(layout).join(lineEnd);
        const expected = turns.map((turn) => matchMessage(turn.said));
        const { verdict, items, progress } = fromFile(text, FORMATS[index].read);
        assert.deepEqual([verdict, matchTranscript(text)], [expected.at(-1), expected.at(-1)]);
        assert.deepEqual(await turnsOf(inChunks(Buffer.from(text), sizes)), expected);
        assert.deepEqual(
          items.map(({ kind }) => kind).filter((kind) => kind !== 'notice'),
          turns.flatMap(({ work }) => ['prompt', ...work.map(() => 'call'), 'message']),
        );
        assert.equal(progress.tool, undefined);
      },
    ),
    'a line that is still being written changes nothing, and once whole it answers': fc.property(
      session,
      typed,
      fc.nat(),
      ({ index, records }, text, at) => {
        const [before, line] = [jsonl(records), JSON.stringify([FORMATS[index].prompt(text)].flat().at(-1))];
        const read = (end) => fromFile(before + end, FORMATS[index].read);
        assert.deepEqual(read(line.slice(0, at % line.length)), read(''));
        assert.equal(read(line).verdict.rule, 'answered');
      },
    ),
    'a damaged file gives text, and one verdict by every route': fc.asyncProperty(
      damaged,
      chunkSizes,
      async (text, sizes) => {
        const bytes = Buffer.from(text);
        for (const read of [readClaudeConversation, readCodexConversation]) {
          const { verdict, items } = fromFile(bytes, read);
          assert.deepEqual(verdict, matchTranscript(bytes.toString()));
          for (const { text, tool = '' } of items) assert.deepEqual([typeof text, typeof tool], ['string', 'string']);
        }
        assert.deepEqual(await turnsOf(inChunks(bytes, sizes)), await turnsOf([bytes]));
      },
    ),
    'work is linear': growsLinearly(PIECES, (text) => {
      const call = codex.item({ type: 'custom_tool_call', name: 'exec', input: text });
      const feedback = claude.user(`Stop hook feedback:${text}`, { isMeta: true });
      fromFile(jsonl(claude.prompt(text), claude.toolCall({ command: text }), feedback) + text, readClaudeConversation);
      fromFile(jsonl(codex.today.prompt(text), call), readCodexConversation);
    }),
  };
}
