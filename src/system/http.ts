// Every request that leaves this machine. Not `fetch`, whose first use adds half to the daemon's memory for good.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { errorCode } from './files.ts';
import type { Network } from './network.ts';
import { proxyFor } from './proxy.ts';

export interface RequestOptions {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  /** The only deadline. It ends the response's body too. */
  signal: AbortSignal;
}

/** A fault of the settings or of the proxy. Its message quotes no address. */
class NetworkError extends Error {}

/** Node gives up on each of a host's addresses but the last after 250 ms. This allows for two lost packets. */
const CONNECT_TO_EACH_MS = 4000;

let currentNetwork = (): Network => ({});

/** For all of this process's requests. `source` is asked at each. */
export function useNetwork(source: () => Network): void {
  currentNetwork = source;
}

/**
 * Resolves at the response's head. The caller reads its body or destroys it. No redirect is followed, and a password
 * in the address becomes Basic authentication.
 */
export async function request(address: string | URL, options: RequestOptions): Promise<IncomingMessage> {
  const { method, headers, body, signal } = options;
  const url = new URL(address);
  const network = currentNetwork();
  const connection = { signal, ca: authorities(network), autoSelectFamilyAttemptTimeout: CONNECT_TO_EACH_MS };
  const proxy = proxyFor(url, network);
  const agent = proxy ? await agentFor(url, proxy, connection) : false;
  const client = process.getBuiltinModule(url.protocol === 'https:' ? 'node:https' : 'node:http');
  const sent = client.request(url, {
    ...connection,
    agent,
    method,
    headers: { 'user-agent': 'voice-nudge', ...headers },
  });
  // The agent would pass a proxy's refusal off as the server's answer.
  sent.on('proxyConnect', ({ statusCode }: { statusCode: number }) => {
    if (statusCode !== 200) sent.destroy(new NetworkError(`the proxy answered HTTP ${statusCode}`));
  });
  const [response] = await once(sent.on('error', () => {}).end(body), 'response');
  return response;
}

/** Safe to log, which an error's own message is not: it can quote an address with its password. */
export function whyUnreachable(error: unknown): string {
  return error instanceof NetworkError ? error.message : (errorCode(error) ?? 'the connection failed');
}

function authorities({ caFile }: Network): string[] | undefined {
  if (!caFile) return undefined;
  try {
    return [...process.getBuiltinModule('node:tls').rootCertificates, readFileSync(caFile, 'utf8')];
  } catch {
    throw new NetworkError(`the certificates in ${caFile} cannot be read`);
  }
}

async function agentFor(url: URL, address: string, connection: object) {
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new NetworkError("the proxy's address is not a valid http:// or https:// one");
  }
  const { origin, username, password } = new URL(address);
  // As a header, because under DEBUG the agents print their address.
  const login = Buffer.from(process.getBuiltinModule('node:querystring').unescape(`${username}:${password}`));
  const headers = username || password ? { 'Proxy-Authorization': `Basic ${login.toString('base64')}` } : {};
  const { HttpProxyAgent, HttpsProxyAgent } = await import('./proxy-agents.ts');
  const Agent = url.protocol === 'https:' ? HttpsProxyAgent : HttpProxyAgent;
  return new Agent(origin, { ...connection, headers });
}
