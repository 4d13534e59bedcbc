// Which proxy a request goes through.
import { BlockList, isIP } from 'node:net';
import type { Network } from './network.ts';

/** A proxy's loopback is another machine's. */
const NEVER_PROXIED = 'localhost,127.0.0.0/8,::1';

export function proxyFor(url: URL, { httpsProxy, httpProxy, noProxy = '' }: Network): string | undefined {
  const isSecure = url.protocol === 'https:';
  const host = url.hostname.replace(/^\[|\]$|\.$/g, '');
  const port = url.port || (isSecure ? '443' : '80');
  const exemptions = `${NEVER_PROXIED},${noProxy}`.toLowerCase().split(/[\s,]+/);
  const proxy = isSecure ? httpsProxy : httpProxy;
  if (!proxy || exemptions.some((entry) => covers(entry, host, port))) return undefined;
  return proxy.includes('://') ? proxy : `http://${proxy}`;
}

/** An entry is `*`, a name with those below it, an IP address or a range of them. It may end in a port. */
function covers(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const [, name = entry, onlyPort = port] = /^(\[.*\]|[^:]*)(?::(\d+))?$/.exec(entry) ?? [];
  if (onlyPort !== port) return false;
  const [base = '', bits] = name.replace(/^\*?\.|^\[|\]$/g, '').split('/');
  const version = isIP(host);
  if (!version) return base !== '' && `.${host}`.endsWith(`.${base}`);
  const [family, allBits] = version === 4 ? (['ipv4', 32] as const) : (['ipv6', 128] as const);
  if (isIP(base) !== version || !/^\d+$/.test(bits ?? '0') || Number(bits) > allBits) return false;
  const range = new BlockList();
  range.addSubnet(base, Number(bits ?? allBits), family);
  return range.check(host, family);
}
