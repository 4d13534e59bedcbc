// Opens a private HTML file, or a link, in the person's browser.
import { existsSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { openableAddress } from '../core/links.ts';
import { errorMessage, replaceFile } from '../system/files.ts';
import { launch } from '../system/launch.ts';
import type { Env } from '../system/paths.ts';
import { isInstalled } from '../system/programs.ts';
import { run } from '../system/run.ts';
import { defaultBrowser } from './macos/browser.ts';

type Command = [program: string, ...args: string[]];

/** Whether a browser that is started here would be seen. */
export function canOpenPage(env: Env, platform = process.platform): boolean {
  return platform === 'darwin' ? !env.SSH_CONNECTION : Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/** The browser outlives this process. Rejects with the cause when none starts. */
export async function openPage(file: string, env: Env, platform = process.platform): Promise<void> {
  if (platform === 'darwin') {
    const browser = await defaultBrowser(env);
    return launch('open', [...(browser ? ['-a', browser] : []), file], env);
  }
  return browse((program) => readableBy(program, file, env), env);
}

/** Opens only an address of the web or of mail. Rejects with the cause. */
export async function openLink(written: string, env: Env, platform = process.platform): Promise<void> {
  const address = openableAddress(written);
  if (!address) throw new Error('Only an http, https or mailto address with no password can be opened.');
  return platform === 'darwin' ? launch('open', [address], env) : browse(async () => address, env);
}

async function browse(pageFor: (program: string) => Promise<string>, env: Env): Promise<void> {
  const failures: string[] = [];
  for (const [program, ...args] of [...browsersIn(env), ['xdg-open', '%s'] satisfies Command]) {
    try {
      const page = await pageFor(program);
      const filled = args.map((arg) => arg.split('%s').join(page));
      return await launch(program, filled, env);
    } catch (error) {
      failures.push(errorMessage(error));
    }
  }
  throw new Error(failures.join('; '));
}

/** BROWSER lists commands between colons. In each, `%s` stands for the page, which otherwise goes last. */
function browsersIn(env: Env): Command[] {
  return (env.BROWSER ?? '').split(':').flatMap((entry): Command[] => {
    const [program, ...args] = isInstalled(entry, env) ? [entry] : entry.trim().split(/\s+/);
    if (!program) return [];
    return [args.some((arg) => arg.includes('%s')) ? [program, ...args] : [program, ...args, '%s']];
  });
}

/**
 * A snap cannot read hidden folders in HOME, so it gets a copy in a folder of its own.
 * A Flatpak needs none: its desktop entry hands the file over through the document portal.
 */
async function readableBy(program: string, file: string, env: Env): Promise<string> {
  const snaps = `${env.HOME}/snap`;
  if (!existsSync(snaps)) return file;
  const snap = program === 'xdg-open' ? await defaultSnap(env) : snapNamed(basename(program), env);
  if (!snap || !existsSync(`${snaps}/${snap}/common`)) return file;
  const copy = `${snaps}/${snap}/common/nudge-${basename(file)}`;
  replaceFile(copy, readFileSync(file));
  return copy;
}

/** The snap that is the default browser, if one is. snapd names its desktop entry SNAP_APP.desktop. */
async function defaultSnap(env: Env): Promise<string | undefined> {
  const { stdout } = await run('xdg-mime', ['query', 'default', 'text/html'], { env, timeoutMs: 3000 });
  return /^([a-z\d-]+)_.+\.desktop/.exec(stdout)?.[1];
}

function snapNamed(name: string, env: Env): string | undefined {
  return isInstalled(`/snap/bin/${name}`, env) ? name : undefined;
}
