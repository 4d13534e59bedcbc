// An MCP server with one tool, which opens a form and never returns, so that only the answer can end the wait.
import { createInterface } from 'node:readline';

const NO_FIELDS = { type: 'object', properties: {} };
const METHOD_NOT_FOUND = { code: -32601, message: 'Method not found' };

function replyTo({ id, method, params }) {
  switch (method) {
    case 'initialize': {
      const serverInfo = { name: 'release', version: '1.0.0' };
      return { id, result: { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo } };
    }
    case 'tools/list':
      return { id, result: { tools: [{ name: 'deploy', description: 'Deploys the site', inputSchema: NO_FIELDS }] } };
    case 'tools/call':
      return {
        id: `form-${id}`,
        method: 'elicitation/create',
        params: { message: 'Deploy the site now?', requestedSchema: NO_FIELDS },
      };
    default:
      return { id, error: METHOD_NOT_FOUND };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  const isRequest = 'method' in message && 'id' in message;
  if (isRequest) console.log(JSON.stringify({ jsonrpc: '2.0', ...replyTo(message) }));
}
