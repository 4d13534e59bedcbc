import { appendFileSync, mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import * as r from '../../agents/transcripts/records.ts';
import { pretendSession } from '../../rig/events.ts';
import { scratchHome } from '../../rig/scratch.ts';

const CHINESE = '要提交吗？';
/** More than a pipe holds, so that the write ends only once the program is reading. */
const PADDING = ' '.repeat(512 * 1024);

/** Writes the text in two parts, which meet inside the question's first character. */
async function writeSplit(subprocess, text) {
  const bytes = Buffer.from(PADDING + text);
  const middle = bytes.indexOf(CHINESE) + 1;
  await promisify(subprocess.stdin.write.bind(subprocess.stdin))(bytes.subarray(0, middle));
  subprocess.stdin.end(bytes.subarray(middle));
  return subprocess;
}

test.each([
  ['a message', ['--text'], CHINESE],
  ['a transcript', [], `\n${r.jsonl(r.says(CHINESE))}`],
  ['every turn', ['--all'], `\n${r.jsonl(r.says(CHINESE))}`],
])('nudge match reads %s split inside a character, under LANG=C', async (_, args, text) => {
  const { stdout } = await writeSplit(scratchHome().nudge(['match', ...args], { env: { LANG: 'C' } }), text);
  expect(stdout).toBe(`WAIT:${CHINESE}`);
});

test('the hook reads a payload split inside a character, under LANG=C', async () => {
  const session = pretendSession(scratchHome(), { env: { LANG: 'C' } });
  await writeSplit(session.launch(), JSON.stringify(session.payload('Stop', { last_assistant_message: CHINESE })));
  expect(session.nudge()).toBe(CHINESE);
});

test('a 3 GB transcript whose 10 MB last line is cut short is judged by the line before', async () => {
  const home = scratchHome();
  const session = pretendSession(home);
  mkdirSync(dirname(session.transcript), { recursive: true });
  writeFileSync(session.transcript, '');
  truncateSync(session.transcript, 3 * 1024 ** 3);
  const records = r.jsonl(r.prompt('Add rye'), r.says('Should I print it?'), r.says('x'.repeat(10 * 1024 ** 2)));
  appendFileSync(session.transcript, `\n${records.slice(0, -1000)}`);

  expect((await home.nudge(['match', '--session', session.id])).stdout).toBe('WAIT:Should I print it?');
  await session.stop(undefined);
  expect(session.nudge()).toBe('Should I print it?');
});
