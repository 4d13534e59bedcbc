// The page's files, read once, so that a daemon goes on serving its own page while its package is replaced.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';

export interface PageAssets {
  /** A hash of them all. The page carries it too, and so knows when it is out of date. */
  build: string;
  byPath: Map<string, { type: string; content: Buffer }>;
}

export function readAssets(folder: string): PageAssets {
  function read(file: string): Buffer {
    try {
      return readFileSync(`${folder}/${file}`);
    } catch {
      throw new Error(`the panel's ${file} cannot be read. Install voice-nudge again.`);
    }
  }
  const [html, script, styles] = [read('index.html'), read('panel.js'), read('panel.css')];
  const build = createHash('sha256').update(html).update(script).update(styles).digest('hex').slice(0, 16);
  const page = {
    type: 'text/html',
    content: Buffer.from(String(html).replace('<html', `<html data-build="${build}"`)),
  };
  const byPath = new Map([
    ['/', page],
    ['/index.html', page],
    ['/panel.js', { type: 'text/javascript', content: script }],
    ['/panel.css', { type: 'text/css', content: styles }],
  ]);
  return { build, byPath };
}
