// Starts the soak in a mount namespace of its own, where it can mount a disk with no privilege and leaves none behind.
import { spawnSync } from 'node:child_process';

// The soak of links mounts nothing.
if (process.argv.some((word) => /^--links(=|$)/.test(word))) {
  await import('../soak/links/main.ts');
} else if (process.env.NUDGE_SOAK_NAMESPACE) {
  await import('../soak/main.ts');
} else {
  const env = { ...process.env, NUDGE_SOAK_NAMESPACE: '1' };
  const { status, error } = spawnSync('unshare', ['--map-root-user', '--mount', ...process.argv], {
    env,
    stdio: 'inherit',
  });
  if (error) console.error('The soak runs on Linux only, and needs unshare, from util-linux.');
  process.exitCode = status ?? 1;
}
