import type { ChildProcess } from 'node:child_process';
import type { Env } from '../../system/paths.ts';
import { describeFailure, run } from '../../system/run.ts';
import { isCalled } from '../speech/casting.ts';
import type { SpeechEngine, Utterance } from '../speech/engine.ts';
import { parseVoices } from './voices.ts';

/** The parts of the `say` package that its own type declarations leave out. */
interface SayPackage {
  Say: new (platform: 'darwin') => { child: ChildProcess | null; speak(text: string, voice?: string): void };
}

export const sayPackage: SpeechEngine = {
  name: 'say',
  program: 'say',
  speak: speakThroughPackage,
  voices: async (env, signal) => parseVoices((await listVoices(env, signal)).stdout),
  probe: findVoice,
};

export const sayProgram: SpeechEngine = {
  name: '/usr/bin/say',
  program: '/usr/bin/say',
  // This fallback uses the default voice, since an unknown voice is the likeliest reason why the first engine failed.
  async speak({ text, env, timeoutMs, signal }) {
    return describeFailure(await run('/usr/bin/say', ['-f', '-'], { env, timeoutMs, signal, input: text }));
  },
  voices: async () => [],
};

const listVoices = (env: Env, signal?: AbortSignal) => run('say', ['-v', '?'], { env, signal, timeoutMs: 15_000 });

/** Looks the voice up, since `say` may not fail for a missing one. */
async function findVoice(env: Env, voice?: string): Promise<string | undefined> {
  // A voice's identifier, such as com.apple.voice.compact.en-US.Samantha, cannot be checked: the list has only names.
  if (!voice || voice.startsWith('com.')) return undefined;
  const listing = await listVoices(env);
  if (!listing.ok) return describeFailure(listing);
  const isListed = parseVoices(listing.stdout).some((each) => isCalled(each, voice));
  return isListed ? undefined : `the voice "${voice}" is not installed`;
}

async function speakThroughPackage({ text, voice, timeoutMs, signal }: Utterance): Promise<string | undefined> {
  // The package is loaded only on macOS, because on Linux it would evaluate the text as code.
  const { Say } = (await import('say')).default as unknown as SayPackage;
  if (signal.aborted) return undefined;
  const speaker = new Say('darwin');
  // The package passes the text as a bare argument, which `say` would take for an option if it began with a dash.
  speaker.speak(text.startsWith('-') ? ` ${text}` : text, voice?.name);
  return speaker.child ? supervise(speaker.child, timeoutMs, signal) : 'did not start';
}

/** Watches the child directly: the package reports a failing exit as success, and does not handle a missing program. */
function supervise(child: ChildProcess, timeoutMs: number, signal: AbortSignal): Promise<string | undefined> {
  return new Promise((resolve) => {
    let stderr = '';
    let timedOut = false;
    const stop = () => child.kill('SIGKILL');
    const timer = setTimeout(() => {
      timedOut = true;
      stop();
    }, timeoutMs);
    const finish = (cause: string | undefined) => {
      clearTimeout(timer);
      signal.removeEventListener('abort', stop);
      process.off('exit', stop);
      resolve(cause);
    };
    signal.addEventListener('abort', stop);
    process.on('exit', stop);
    child.stderr?.on('data', (chunk) => {
      stderr += chunk;
    });
    child.on('error', (error: NodeJS.ErrnoException) => finish(error.code === 'ENOENT' ? 'not found' : error.message));
    child.on('exit', (_code, endedBy) => {
      if (endedBy) finish(timedOut ? 'timed out' : `ended by ${endedBy}`);
    });
    child.on('close', (code) => {
      const failure = code === 0 ? undefined : 'failed';
      finish(describeFailure({ ok: !failure, failure, exitCode: code ?? undefined, stdout: '', stderr }));
    });
  });
}
