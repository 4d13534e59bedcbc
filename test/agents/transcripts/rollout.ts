// Records in the shapes that Codex writes, keys in its order.
const timestamp = '2026-03-02T09:00:00.000Z';

export const record = (type, payload) => ({ timestamp, type, payload });
export const event = (type, fields = {}) => record('event_msg', { type, ...fields });
export const item = (payload) => record('response_item', payload);
export const message = (role, text, extra = {}) => ({
  type: 'message',
  role,
  content: [{ type: role === 'assistant' ? 'output_text' : 'input_text', text }],
  ...extra,
});
export const writtenBy = (type) => ({
  internal_chat_message_metadata_passthrough: { content_item_metadata: [{ provenance: { type } }] },
});
export const toolOutput = (output) => ({ type: 'function_call_output', call_id: 'call_1', output });
export const finished = (text) => event('task_complete', { last_agent_message: text });
export const failed = () => event('task_complete', { last_agent_message: null, error: { message: 'Overloaded.' } });
export const aborted = () => event('turn_aborted', { reason: 'interrupted' });
export const compaction = (summary) => [
  item(message('assistant', summary)),
  record('compacted', { message: `Notes so far:\n${summary}` }),
];

const completed = (type, text) => event('item_completed', { item: { type, content: [{ type: 'text', text }] } });

/** How each generation of the format writes a prompt, a last message, and an item that has no event. */
export const today = {
  prompt: (text) => [
    event('task_started'),
    item(message('user', text, writtenBy('user'))),
    completed('UserMessage', text),
  ],
  says: (text) => [
    completed('AgentMessage', text),
    item(message('assistant', text)),
    event('token_count'),
    finished(text),
  ],
  item,
};
export const withMessageEvents = {
  prompt: (text) => [item(message('user', text)), event('user_message', { message: text, kind: 'plain' })],
  says: (text) => [event('agent_message', { message: text }), event('token_count'), item(message('assistant', text))],
  item,
};
export const bare = {
  prompt: (text) => [message('user', text), { record_type: 'state' }],
  says: (text) => [{ type: 'reasoning', summary: [] }, message('assistant', text), { record_type: 'state' }],
  item: (payload) => payload,
};
