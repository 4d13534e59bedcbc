import { expect, test } from 'vitest';
import { cacheNameOf } from '../../hooks/compiled.ts';

test.for([
  [['claude'], { hook_event_name: 'Stop' }, 'claude-Stop'],
  [['other'], { hookEventName: 'agentStop' }, 'other-agentStop'],
  [['other'], { event: 'session.idle' }, 'other-session_idle'],
  [['other', 'preToolUse'], { toolName: 'bash' }, 'other-preToolUse'],
  [['other'], { event: {} }, 'other'],
  [['other'], undefined, 'other'],
  [['claude'], { hook_event_name: `../${'x'.repeat(300)}` }, `claude-___${'x'.repeat(50)}`],
])('the cache for %j and %j is named after the event', ([args, payload, name]) => {
  expect(cacheNameOf(args, payload)).toBe(name);
});
