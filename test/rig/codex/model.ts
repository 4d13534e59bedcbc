// A scripted Responses API on loopback. The sessions of one HOME share its address, so it tells them apart itself.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { listen, newId, scripted, sendJson } from '../scripted-api.ts';
import { type Item, type Turn, text } from './turns.ts';

export interface ModelRequest {
  /** The thread's id, which is the session's. */
  thread: string;
  input: (Item & { role?: string; content?: { text?: string }[] })[];
  text?: { format?: { schema?: { properties?: Record<string, unknown> } } };
}

export type Api = Awaited<ReturnType<typeof startApi>>;
export type Model = ReturnType<typeof createModel>;

function sendTurn(response: ServerResponse, turn: Turn) {
  if (!Array.isArray(turn)) return sendJson(response, turn.status, { error: turn.error });
  const emit = (type: string, fields: object) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  const id = newId('resp');
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  emit('response.created', { response: { id } });
  for (const [index, item] of turn.entries()) {
    const ids = item.type === 'message' ? { id: newId('msg') } : { call_id: newId('call') };
    emit('response.output_item.done', { output_index: index, item: { ...item, ...ids } });
  }
  emit('response.completed', { response: { id, usage: { input_tokens: 10, output_tokens: 10, total_tokens: 20 } } });
  response.end();
}

/** One session's script. `title` is what the model answers when Codex asks it to name the session. */
export function createModel(title = '') {
  const conversation = scripted<ModelRequest, Turn>(sendTurn, (request) => request.input);
  /** The newest message that the model got in the user's name. */
  const lastPrompt = () =>
    conversation.requests.at(-1)?.input.findLast(({ role }) => role === 'user')?.content?.[0]?.text;
  return { ...conversation, title, lastPrompt };
}

export async function startApi() {
  const openings = new Map<string, Model>();
  const threads = new Map<string, Model>();
  const reviewer = createModel();
  const refusedHosts: string[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse) {
    const body = await readText(incoming);
    if (incoming.url?.startsWith('http')) refusedHosts.push(incoming.url);
    if (incoming.url !== '/v1/responses') return sendJson(response, 404, {});
    const request: ModelRequest = { ...JSON.parse(body), thread: incoming.headers['thread-id'] };
    const form = request.text?.format?.schema?.properties;
    if (form?.outcome) return reviewer.receive(request, response);
    const input = JSON.stringify(request.input);
    const opened = [...openings].findLast(([prompt]) => input.includes(JSON.stringify(prompt).slice(1, -1)))?.[1];
    if (form?.title) return sendTurn(response, [text(JSON.stringify({ title: opened?.title }))]);
    const model = threads.get(request.thread) ?? opened;
    if (!model) return sendJson(response, 400, { error: { message: 'No script is expecting this session.' } });
    threads.set(request.thread, model);
    model.receive(request, response);
  }

  const { server, url, close } = await listen(serve);
  server.on('connect', (incoming, socket) => {
    refusedHosts.push(incoming.url ?? '');
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });

  return {
    url,
    close,
    /** The script of Codex's automatic reviewer. */
    reviewer,
    /** The API is also Codex's proxy, and lets nothing through. These are the hosts that it asked for. */
    refusedHosts,
    /** The model of a thread whose id is known before its first request. */
    modelOf(thread: string): Model {
      if (!threads.has(thread)) threads.set(thread, createModel());
      return threads.get(thread);
    },
    /** The session that starts with `prompt` gets this model. No two sessions may start alike. */
    expect(prompt: string, model: Model): Model {
      openings.set(prompt, model);
      return model;
    },
  };
}
