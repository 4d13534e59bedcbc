import { join } from 'node:path';

/** How a client starts the MCP server `release`. */
export const mcpServer = (...args: string[]) => ({
  command: process.execPath,
  args: [join(import.meta.dirname, 'mcp-server.mjs'), ...args],
});
