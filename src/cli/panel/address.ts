// The outside address as the person gives it, and how to lead it to the panel.
import { CliError } from '../cli-error.ts';

export const EXAMPLE = 'https://laptop.tailnet.ts.net';

export function parseAddress(given: string): string {
  const text = given.includes('://') ? given.trim() : `https://${given.trim()}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'https:' || !/^[\w.:[\]-]+$/.test(url.host) || url.username || url.password) {
    throw new CliError(`expected an https:// address with no password, such as ${EXAMPLE}.`);
  }
  if (url.pathname !== '/' || url.search || url.hash) {
    throw new CliError(
      `the address can have no path, since other pages at ${url.host} could use a device's key. Give the panel a name or a port of its own, such as https://${url.hostname}:8443.`,
    );
  }
  return url.origin;
}

export function proxyAdvice(address: string, port: number): string {
  const url = new URL(address);
  const target = `http://127.0.0.1:${port}`;
  return url.hostname.endsWith('.ts.net')
    ? `Have Tailscale serve the panel at that address, in place of whatever is there now:\n  tailscale serve --bg --https=${url.port || 443} ${target}`
    : `Have your proxy pass ${address} to ${target}, WebSockets included. With Caddy:\n  caddy reverse-proxy --from ${address} --to ${target}`;
}
