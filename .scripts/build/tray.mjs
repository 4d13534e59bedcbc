// The tray helpers: each is one plain script, for an engine that is not Node.
import { build } from 'esbuild';

/** @param {import('esbuild').BuildOptions} common */
export function buildTrayHelpers(common) {
  /** @param {string} system @param {string} target */
  const host = (system, target) =>
    build({
      ...common,
      entryPoints: { [`tray-${system}`]: `src/ui/tray/${system}/main.ts` },
      platform: 'neutral',
      format: 'iife',
      target,
    });
  return [
    // gjs 1.72, of Ubuntu 22.04, is SpiderMonkey 91.
    host('linux', 'firefox91'),
    // osascript has the JavaScriptCore that came with the system: Safari 15's on macOS 12.
    host('macos', 'safari15'),
  ];
}
