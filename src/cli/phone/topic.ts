// The address and the login that `nudge phone` puts in config.json.
import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { bareAddress, newTopic, ownAddress } from '../../push/topic.ts';
import { usageError } from '../cli-error.ts';

export const DEFAULT_SERVER = 'https://ntfy.sh';

export const serverOf = (url: string) => bareAddress(url).replace(/\/[^/]*$/, '');

export function parseServer(given: string): string {
  const address = /^https?:\/\//i.test(given) && URL.canParse(given) ? new URL(given) : undefined;
  if (!address) throw usageError('--server takes an address that starts with https:// or http://.');
  if (address.username || address.password || address.search)
    throw usageError('--server takes the address alone. Add --login, and you are asked for a token or a password.');
  // ntfy takes /NAME/TOPIC for a message to the topic NAME, which others could guess.
  if (bareAddress(given) !== address.origin)
    throw usageError(`--server takes the address with no topic or path, such as ${address.origin}.`);
  return address.origin;
}

/** A login in the present address is kept only on its own server. */
export function freshTopic(server: string, present?: string): string {
  const address = present && serverOf(present) === server ? ownAddress(present, '') : new URL(server);
  address.pathname = new URL(`${server}/${newTopic()}`).pathname;
  return address.href;
}

/** `login` takes the place of any other. */
export function withLogin(url: string, login: string): { url: string; token?: string } {
  const address = new URL(url);
  address.searchParams.delete('auth');
  const [, user = '', password = ''] = /^([^:]+):(.+)$/.exec(login) ?? [];
  if (!user && !/^tk_\w+$/.test(login))
    throw usageError('a login is an access token, which starts with tk_, or USER:PASSWORD. Nothing was changed.');
  Object.assign(address, { username: encodeURIComponent(user), password: encodeURIComponent(password) });
  return { url: address.href, token: user ? undefined : login };
}

/** A terminal does not show what is typed. Undefined after Ctrl-C, or with no input. */
export async function askLogin(): Promise<string | undefined> {
  const terminal = Boolean(process.stdin.isTTY);
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output, terminal });
  if (terminal) process.stderr.write('Access token, or USER:PASSWORD: ');
  const line = await new Promise<string | undefined>((resolve) =>
    reader.once('line', resolve).once('close', () => resolve(undefined)),
  );
  reader.close();
  if (terminal) process.stderr.write('\n');
  return line?.trim();
}
