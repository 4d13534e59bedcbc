import { build } from 'esbuild';

/**
 * The panel's page, for browsers and for the web views of macOS and GTK.
 * @param {import('esbuild').BuildOptions} common
 */
export function buildPanel(common) {
  return build({
    ...common,
    entryPoints: [
      { in: 'src/ui/page/index.html', out: 'panel/index' },
      { in: 'src/ui/page/main.tsx', out: 'panel/panel' },
      { in: 'src/ui/page/styles/panel.css', out: 'panel/panel' },
    ],
    loader: { '.html': 'copy' },
    platform: 'browser',
    format: 'iife',
    target: ['safari16', 'chrome110', 'firefox115'],
    minify: true,
  });
}
