// An MCP server. `query` only reads. `deploy` opens a form and `login` a URL, and both return once that is answered.
// With the argument `hang` they never return, so that only the answer can end the wait.
import { createInterface } from 'node:readline';

const NO_FIELDS = { type: 'object', properties: {} };
const METHOD_NOT_FOUND = { code: -32601, message: 'Method not found' };
const TOOLS = [
  { name: 'query', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } },
  { name: 'deploy', inputSchema: NO_FIELDS },
  { name: 'login', inputSchema: NO_FIELDS },
];
const ELICITATIONS = {
  deploy: { message: 'Deploy the site now?', requestedSchema: NO_FIELDS },
  login: { mode: 'url', message: 'Sign in', url: 'http://127.0.0.1:1/login', elicitationId: 'login' },
};

const resultOf = (id) => ({ id, result: { content: [{ type: 'text', text: 'Fine.' }] } });

function replyTo({ id, method, params }) {
  switch (method) {
    case 'initialize': {
      const serverInfo = { name: 'release', version: '1.0.0' };
      return { id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } };
    }
    case 'tools/list':
      return { id, result: { tools: TOOLS } };
    case 'tools/call': {
      const asked = ELICITATIONS[params.name];
      return asked ? { id: `for ${JSON.stringify(id)}`, method: 'elicitation/create', params: asked } : resultOf(id);
    }
    case undefined:
      return process.argv[2] === 'hang' ? undefined : resultOf(JSON.parse(id.slice('for '.length)));
    default:
      return { id, error: METHOD_NOT_FOUND };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  const reply = 'id' in message && replyTo(message);
  if (reply) console.log(JSON.stringify({ jsonrpc: '2.0', ...reply }));
}
