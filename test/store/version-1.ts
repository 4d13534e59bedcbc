// Records as the first release wrote them: one for each shape of a wait, and between them every field.
import { readFileSync } from 'node:fs';
import { writeWithFolders } from '../rig/home.ts';

const lines = readFileSync(new URL('../../fixtures/records/version-1.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n');
export const VERSION_1 = Object.fromEntries(lines.map((line) => JSON.parse(line)).map((record) => [record.id, record]));

/** Lays the record out as the first release left it, with its public files and its spare copy. */
export function layOut({ state, nudges, attempts }, record) {
  const { id, shown } = record;
  writeWithFolders(`${state}/sessions/${id}.json`, JSON.stringify(record));
  if (!shown) return;
  writeWithFolders(`${attempts}/.${id}.json`, JSON.stringify(record));
  writeWithFolders(`${attempts}/${id}`, `${shown.given}\n`);
  writeWithFolders(`${attempts}/${id}.ts`, `${shown.sinceSeconds}\n`);
  writeWithFolders(`${nudges}/${id}.name`, `${shown.name}\n`);
  writeWithFolders(`${nudges}/${id}`, `${shown.text}\n`);
}
