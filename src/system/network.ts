// The proxy and the extra certificates for outgoing requests. The hook shares this, so it imports no code.
import type { Env } from './paths.ts';

/** config.json's `network`. */
export interface NetworkSettings {
  proxy?: string;
  noProxy?: string;
  caFile?: string;
}

export interface Network {
  httpsProxy?: string;
  httpProxy?: string;
  noProxy?: string;
  caFile?: string;
}

/**
 * The first that is set counts. Node reads NODE_EXTRA_CA_CERTS at every start, which is slow, so our launchers and the
 * daemon's start pass it on under another name.
 */
const VARIABLES: Record<keyof Network, [string, string]> = {
  httpsProxy: ['https_proxy', 'HTTPS_PROXY'],
  httpProxy: ['http_proxy', 'HTTP_PROXY'],
  noProxy: ['no_proxy', 'NO_PROXY'],
  caFile: ['NUDGE_KEPT_NODE_EXTRA_CA_CERTS', 'NODE_EXTRA_CA_CERTS'],
};
const parts = () => Object.entries(VARIABLES) as [keyof Network, [string, string]][];

export function networkOf(env: Env): Network {
  const network: Network = {};
  for (const [part, [first, second]] of parts()) network[part] = env[first] || env[second] || undefined;
  // The daemon runs in another folder.
  if (network.caFile) network.caFile = process.getBuiltinModule('node:path').resolve(network.caFile);
  return network;
}

export const variablesFor = (network: Network): Env =>
  Object.fromEntries(parts().map(([part, [name]]) => [name, network[part]]));

/** Removes the variables too, so that no child of this process gets a proxy's password. */
export function takeNetwork(env: Env): Network {
  const network = networkOf(env);
  for (const name of Object.values(VARIABLES).flat()) delete env[name];
  return network;
}

export function withSettings(network: Network, { proxy, noProxy, caFile }: NetworkSettings, home: string): Network {
  return {
    httpsProxy: proxy ?? network.httpsProxy,
    httpProxy: proxy ?? network.httpProxy,
    noProxy: noProxy ?? network.noProxy,
    caFile: caFile?.replace(/^~(?=\/)/, () => home) ?? network.caFile,
  };
}

/** The usual names of the variables in which two networks differ. Their values can hold a password. */
export const differences = (a: Network, b: Network): string[] =>
  parts().flatMap(([part, [, name]]) => ((a[part] || '') === (b[part] || '') ? [] : [name]));
