// Runs a part of the hook from V8's compiled form where it can.
// Compiling is a third of what a hook costs, and Node 20 has no `module.enableCompileCache`.
import { closeSync, constants, openSync, readSync } from 'node:fs';
import { Script } from 'node:vm';
import { replaceFile } from '../src/system/files.ts';
import { asObject, asText } from '../src/system/json.ts';

/** Set by the build: a hash of the parts, which is also in their files' names. */
declare const HOOK_BUILD: string;

/** One buffer for every read, since each fresh page of memory costs time. It is several times the largest file. */
const room = Buffer.allocUnsafe(4 * 1024 * 1024);
const NEWLINE = 0x0a;

/** The bytes are valid until the next call. The file is opened non-blocking, in case it is a named pipe. */
function read(file: string): Buffer {
  const fd = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    return room.subarray(0, readSync(fd, room, 0, room.length, 0));
  } finally {
    closeSync(fd);
  }
}

/**
 * A cache is one line, which names the build and the compiled routes, and then the code twice. V8 would run damaged
 * code unchecked, and comparing two copies costs far less than a checksum.
 */
function readCache(file: string): { routes: string[]; code: Buffer } | undefined {
  try {
    const bytes = read(file);
    const start = bytes.indexOf(NEWLINE) + 1;
    const [build, ...routes] = bytes.subarray(0, start).toString().trim().split(' ');
    const middle = start + (bytes.length - start) / 2;
    const code = bytes.subarray(start, middle);
    return build === HOOK_BUILD && code.equals(bytes.subarray(middle)) ? { routes, code } : undefined;
  } catch {
    return undefined;
  }
}

const EVENT_KEY = /^(hook_?)?event(_?name)?$/i;

/**
 * Names a cache after the agent and its event, so that each event loads only the code that it runs. An agent gives the
 * event as an argument or under a key of the payload. If it does neither, its events share a cache, which is only slower.
 */
export function cacheNameOf(args: string[], payload: unknown): string {
  const fields = asObject(payload);
  const key = Object.keys(fields).find((each) => EVENT_KEY.test(each));
  const event = key && asText(fields[key]);
  return (event ? [...args, event] : args)
    .join('-')
    .replace(/[^\w-]/g, '_')
    .slice(0, 60);
}

export interface Loaded {
  exports: unknown;
  /** V8 compiles a function at its first call, so the cache grows as each route through the program is first taken. */
  keep(route: string): void;
}

export function loadCompiled(part: string, cacheName: string, require: (id: string) => unknown): Loaded {
  // The launcher sets this variable. A hook that is started some other way runs without a cache.
  const folder = process.env.NUDGE_STATE_DIR;
  const file = folder && `${folder}/hook-cache-${cacheName}`;
  const filename = `${__dirname}/hook-${part}-${HOOK_BUILD}.cjs`;
  // The build writes the parts in ASCII, which needs no decoding.
  const source = read(filename).toString('latin1');
  const cache = file ? readCache(file) : undefined;
  const script = new Script(source, { filename, cachedData: cache?.code });
  const routes = cache && !script.cachedDataRejected ? cache.routes : [];
  return {
    exports: script.runInThisContext()(require),
    keep(route) {
      if (!file || routes.includes(route)) return;
      const code = script.createCachedData();
      const line = [HOOK_BUILD, ...routes, route].join(' ');
      // The line is padded because V8 makes a copy of code that does not start on a multiple of 8.
      replaceFile(file, Buffer.concat([Buffer.from(`${line.padEnd(line.length | 7)}\n`), code, code]));
    },
  };
}
