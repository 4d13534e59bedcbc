import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Kit, SampleEvent } from '../kit.ts';

/** The header names a version that has `codex queue`, so that the Stop hook is not held for a reply. */
const HEADER = { type: 'session_meta', payload: { originator: 'codex-tui', cli_version: '0.149.0' } };

export const codexSample: Kit['sample'] = ({ id, title, project }, event, scratch) => {
  const rollout = join(scratch, 'rollout.jsonl');
  writeFileSync(rollout, `${JSON.stringify(HEADER)}\n`);
  writeFileSync(join(scratch, 'session_index.jsonl'), `${JSON.stringify({ id, thread_name: title })}\n`);
  return {
    eventName: fieldsOf(event).hook_event_name,
    payload: { session_id: id, cwd: project, transcript_path: rollout, ...fieldsOf(event) },
    env: { CODEX_HOME: scratch },
  };
};

function fieldsOf(event: SampleEvent) {
  switch (event.type) {
    case 'start':
      return { hook_event_name: 'SessionStart', source: 'startup' };
    case 'prompt':
      return { hook_event_name: 'UserPromptSubmit', turn_id: 'sample', prompt: event.text };
    case 'stop':
      return { hook_event_name: 'Stop', turn_id: 'sample', last_assistant_message: event.text };
  }
}
