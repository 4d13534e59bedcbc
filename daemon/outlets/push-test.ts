// Doctor's test of push. It is sent from here, because the daemon's proxy and certificates need not be the caller's.
import { checkPush } from '../../src/push/index.ts';
import type { Check } from '../../src/system/check.ts';
import { differences, type Network, withSettings } from '../../src/system/network.ts';
import type { Context } from '../context.ts';

const SETTLE =
  'The daemon has the variables of whichever hook or command started it. To be sure of them, set "network.proxy", "network.noProxy" or "network.caFile" in config.json.';

export async function testPush(
  { config, paths }: Context,
  own: Network,
  callers: Network,
  isNtfyAlone: boolean,
): Promise<Check[]> {
  const inForce = (network: Network) => withSettings(network, config.network, paths.home);
  const [ours, theirs] = [inForce(own), inForce(callers)];
  const hasProxy = [ours, theirs].some(({ httpsProxy, httpProxy }) => httpsProxy || httpProxy);
  const unlike = differences(ours, theirs).filter((name) => hasProxy || name !== 'NO_PROXY');
  const checks = await checkPush(isNtfyAlone ? { ...config.push, webhook: {} } : config.push);
  if (unlike.length === 0) return checks;
  const detail = `the daemon, which sends each push, differs from this shell in ${unlike.join(', ')}`;
  return [...checks, { name: 'Network', status: 'warn', detail, fix: SETTLE }];
}
