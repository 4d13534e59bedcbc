import { SECOND } from '../../../src/core/duration.ts';
import { run } from '../../../src/system/run.ts';

/** Keeps a Mac from idle sleep, in which no press would arrive, until `stop`, the time's end or this process's. */
export function stayAwake(forMs: number, stop: AbortSignal): void {
  if (process.platform !== 'darwin') return;
  const args = ['-i', '-w', String(process.pid)];
  void run('/usr/bin/caffeinate', args, { env: {}, timeoutMs: Math.max(SECOND, forMs), signal: stop });
}
