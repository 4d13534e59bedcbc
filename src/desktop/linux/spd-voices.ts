// The voices of Speech Dispatcher's output modules.
import type { Env } from '../../system/paths.ts';
import { run } from '../../system/run.ts';
import type { Voice } from '../speech/engine.ts';
import { bestFirst, espeakVoice } from './espeak-voices.ts';

/** A line is the name, the language and the variant. espeak-ng's module lists each voice again for every variant. */
const LISTED_VOICE = /^ *([^+\n]+?) +([a-z]{2,3}(?:[-_]\S+)?) +\S+$/gm;

/** Another module that has a language was installed for its sound, so espeak-ng's voices come last. */
export async function listSpdVoices(env: Env, signal?: AbortSignal): Promise<Voice[]> {
  const list = async (...args: string[]) => (await run('spd-say', args, { env, signal, timeoutMs: 15_000 })).stdout;
  const modules = (await list('--list-output-modules')).split('\n').slice(1);
  const [others, espeaks]: [Voice[], Voice[]] = [[], []];
  for (const module of modules.filter((each) => each && each !== 'dummy')) {
    const listed = [...(await list(`--output-module=${module}`, '--list-synthesis-voices')).matchAll(LISTED_VOICE)];
    const voices = listed.map(([, name = '', tag = '']) => ({ name, module, tag: tag.replace('_', '-') }));
    if (module.startsWith('espeak'))
      espeaks.push(...bestFirst(voices.map(({ tag, ...rest }) => espeakVoice(tag, rest))));
    else others.push(...voices.map(({ tag, ...rest }) => ({ ...rest, language: tag.replace(/-.*/, '') })));
  }
  return [...others, ...espeaks];
}
