import type { Env } from '../../system/paths.ts';
import { runScript } from '../osascript.ts';

declare const ObjC: { import(framework: string): void };
declare const $: {
  NSURL: { URLWithString(text: string): object };
  NSWorkspace: {
    sharedWorkspace: { URLForApplicationToOpenURL(url: object): { isNil(): boolean; path: { js: string } } };
  };
};

/** The default browser's path. A bare `open` would pick whatever edits HTML files. */
export async function defaultBrowser(env: Env): Promise<string | undefined> {
  return (await runScript(findBrowser, {}, env, 3000).catch(() => null)) ?? undefined;
}

/** Runs inside osascript, from its source text. It asks which application would open a URL, and opens nothing. */
function findBrowser(_input: object): string | null {
  ObjC.import('AppKit');
  const app = $.NSWorkspace.sharedWorkspace.URLForApplicationToOpenURL($.NSURL.URLWithString('http://localhost'));
  return app.isNil() ? null : app.path.js;
}
