// Records in the shape that Claude Code writes, keys in its order.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

const sessionId = '7c1d9e52-3a40-4b6f-8e21-5f0a6b7c8d9e';
const first = { parentUuid: null, isSidechain: false };
const last = { timestamp: '2026-03-02T09:00:00.000Z', cwd: '/home/ada/bakery', sessionId };
let messages = 0;

export const user = (content, extra = {}) => ({
  ...first,
  type: 'user',
  message: { role: 'user', content },
  ...last,
  ...extra,
});
export const assistant = (content, { id = `msg_${++messages}`, model = 'claude', ...extra } = {}) => ({
  ...first,
  message: { id, type: 'message', role: 'assistant', model, content },
  type: 'assistant',
  ...last,
  ...extra,
});

export const prompt = (content, extra = {}) => user(content, { origin: { kind: 'human' }, ...extra });
export const says = (text, extra = {}) => assistant([{ type: 'text', text }], extra);
export const toolCall = (input = { command: 'make' }, extra = {}) =>
  assistant([{ type: 'tool_use', id: 'toolu_1', name: 'Bash', input }], extra);
export const toolResult = (content = 'ok', extra = {}) =>
  user([{ tool_use_id: 'toolu_1', type: 'tool_result', content }], extra);
export const interruption = (extra = {}, suffix = '') =>
  user([{ type: 'text', text: `[Request interrupted by user${suffix}]` }], extra);
export const apiError = (text) => says(text, { model: '<synthetic>', isApiErrorMessage: true });
export const taskFinished = () =>
  user('<task-notification>oven</task-notification>', { origin: { kind: 'task-notification' } });
export const cronFired = () => user('look at the oven', { isMeta: true, turnOrigin: 'scheduled' });
export const queued = (text, kind) => ({
  ...first,
  attachment: { type: 'queued_command', prompt: text, origin: { kind } },
  type: 'attachment',
  ...last,
});
export const system = (subtype) => ({ ...first, type: 'system', subtype, ...last });
export const compaction = () => [
  system('compact_boundary'),
  user('So far: the menu was rewritten.', { isCompactSummary: true }),
  user('<local-command-caveat>run by hand</local-command-caveat>', { isMeta: true }),
  user('<command-name>/compact</command-name>'),
  user('<local-command-stdout>ok</local-command-stdout>'),
];
export const aiTitle = (text) => ({ type: 'ai-title', aiTitle: text, sessionId });
export const customTitle = (text) => ({ type: 'custom-title', customTitle: text, sessionId });

export const jsonl = (...records) =>
  records
    .flat()
    .map((record) => `${JSON.stringify(record)}\n`)
    .join('');

/** A file that goes when the test ends. */
export function scratchFile(content) {
  const folder = mkdtempSync(join(tmpdir(), 'nudge-transcript-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'session.jsonl');
  writeFileSync(file, content);
  return file;
}
