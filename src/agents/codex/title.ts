import { parseRecord } from '../../../matcher/transcript/json.ts';
import { asText } from '../../system/json.ts';
import { ifReadable } from '../transcripts/file.ts';
import { linesFromEnd } from '../transcripts/lines-from-end.ts';
import type { Agent } from '../types.ts';

/** Some eight thousand titles. */
const MAX_INDEX_BYTES = 1024 * 1024;

/** One file holds every session's titles, and the last line wins. It does not say who chose one. */
export const readTitle: Agent['readTitle'] = ({ profile }, sessionId) =>
  ifReadable(`${profile}/session_index.jsonl`, (file) => {
    for (const line of linesFromEnd(file, MAX_INDEX_BYTES)) {
      const record = line.head.includes(sessionId) ? parseRecord(line.text()) : undefined;
      if (record?.id !== sessionId) continue;
      const text = asText(record.thread_name)?.trim();
      return text ? { text, byUser: false } : undefined;
    }
    return undefined;
  });
