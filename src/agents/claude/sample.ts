import type { Kit, SampleEvent } from '../kit.ts';

export const claudeSample: Kit['sample'] = ({ id, title, project }, event) => ({
  eventName: fieldsOf(event).hook_event_name,
  payload: { session_id: id, session_title: title, cwd: project, ...fieldsOf(event) },
  env: { CLAUDE_PID: String(process.pid), CLAUDE_CODE_SESSION_ATTENDED: '1', CLAUDE_PROJECT_DIR: project },
});

function fieldsOf(event: SampleEvent) {
  switch (event.type) {
    case 'start':
      return { hook_event_name: 'SessionStart', source: 'startup' };
    case 'prompt':
      return { hook_event_name: 'UserPromptSubmit', prompt: event.text };
    case 'stop':
      // With a task in the background, the hook is not held for a reply.
      return { hook_event_name: 'Stop', last_assistant_message: event.text, background_tasks: [{ type: 'shell' }] };
  }
}
